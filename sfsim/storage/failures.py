"""Saying which file could not be written, and why."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sfsim.errors import PlayError
from sfsim.storage.paths import final_path

_MAKE_ROOM = "Make room on its disk, or write to another."
_REMEDIES = {
    errno.ENOSPC: _MAKE_ROOM,
    errno.EDQUOT: _MAKE_ROOM,
    errno.EFBIG: "Raise the limit on a file's size (ulimit -f), or write to another disk.",
}
# Windows gives the same error for a file that is open as for one that is forbidden.
_DENIED = "If another program has it open, close that. Otherwise check its permissions."


class WriteError(PlayError, OSError):
    """A file could not be written or removed. What it would have replaced is still there."""


@contextmanager
def naming_failures(path: Path, verb: str = "write") -> Iterator[None]:
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        remedy = _DENIED if isinstance(error, PermissionError) else "Try another place."
        failure = WriteError(
            f"Cannot {verb} {final_path(path)}: {error.strerror or error}. "
            f"{_REMEDIES.get(error.errno or 0, remedy)}"
        )
        failure.errno = error.errno
        raise failure from error
