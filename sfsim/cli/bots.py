"""`sfsim bots`, `train` and `advise`."""

COMMANDS = ()
