"""The `sfsim` command: parse, call one function, print.

Command modules import heavy things inside their functions, so that `--help` stays quick.
"""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Sequence

from sfsim.text.flags import keeping_flags


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if arguments is None:
        _start_quickly()
    try:
        from sfsim.cli.app import app

        with keeping_flags():
            app(args=arguments, prog_name="sfsim")
    except KeyboardInterrupt:
        return 130
    except SystemExit as stop:
        if stop.code and arguments is None and threading.active_count() > 1:
            _exit_at_once(int(stop.code))
        return int(stop.code or 0)
    return 0


def _start_quickly() -> None:
    """Importing numba and polars makes many lasting objects, which collecting only walks over."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle pool spins, and none is needed


def _exit_at_once(status: int) -> None:
    """A thread still inside the compiler or a kernel could crash or stall an orderly exit."""
    from sfsim.runs.background import is_busy

    if is_busy():
        sys.stderr.flush()
        os._exit(status)
