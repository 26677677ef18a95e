"""The commands of the lab."""

from sfsim.cli.compare import compare
from sfsim.cli.sweep import sweep
from sfsim.cli.tournament import tournament
from sfsim.cli.tune import tune

COMMANDS = (compare, sweep, tune, tournament)
