"""Being a folder's only writer."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sfsim.errors import InputError
from sfsim.storage.checks import check_folder
from sfsim.storage.failures import naming_failures
from sfsim.storage.paths import LOCK

if TYPE_CHECKING:
    from filelock import BaseFileLock

POLL_SECONDS = 0.05

_held: set[tuple[int, str]] = set()  # by thread and folder


class BusyError(InputError):
    """Another process or thread has the folder."""


@contextmanager
def locked(folder: Path, *, wait: bool = False) -> Iterator[None]:
    """Refuses a folder that another writer has, or with `wait`, waits for it.

    The lock dies with the process, however that ends, and its holder may take it again. A folder
    that was made for it and is still empty afterwards is removed.
    """
    holder = threading.get_ident(), os.path.realpath(folder)
    if holder in _held:
        yield
        return
    check_folder(folder)
    path = folder.absolute() / LOCK
    made = [new for new in (path, *path.parents) if not os.path.lexists(new)]
    while (lock := _try_lock(folder)) is None:
        if not wait:
            raise BusyError(
                f"Another process is writing {folder}. Wait for it to end, or give another --out."
            )
        time.sleep(POLL_SECONDS)
    _held.add(holder)
    try:
        yield
    finally:
        _held.remove(holder)
        if made:
            with suppress(OSError):  # Windows removes it on release instead
                path.unlink()
        lock.release()
        with suppress(OSError):
            for new in made[1:]:
                new.rmdir()


def _try_lock(folder: Path) -> "BaseFileLock | None":
    from filelock import FileLock, Timeout  # slow to import, and reading needs none

    lock = FileLock(folder / LOCK, blocking=False)
    with naming_failures(folder, "write in"):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            return None
    if (folder / LOCK).exists():
        return lock
    lock.release()  # the last holder removed the file meanwhile, so it keeps nobody out
    return _try_lock(folder)
