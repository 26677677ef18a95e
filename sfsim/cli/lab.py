"""The commands of the lab."""

from sfsim.cli.tournament import tournament

COMMANDS = (tournament,)
