"""From rows to locations, lanes and tickets: the one reader behind imports and folders."""
