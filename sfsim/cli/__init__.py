"""The `sfsim` command: parse, call one function, print.

Command modules import heavy things inside their functions, so that `--help` stays quick.
"""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    try:
        from sfsim.cli.app import app

        app(args=arguments, prog_name="sfsim")
    except KeyboardInterrupt:
        return 130
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
