"""The balance report: a module for each section, put together in `page`."""
