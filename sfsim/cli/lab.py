"""`sfsim compare`, `sweep`, `tune` and `tournament`."""

COMMANDS = ()
