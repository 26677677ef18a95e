"""`sfsim report` and `sfsim balance`."""

COMMANDS = ()
