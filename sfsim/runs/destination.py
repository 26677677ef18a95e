"""Checking and locking the folder that a run is to be written in."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from sfsim.errors import InputError
from sfsim.runs.manifest import MANIFEST, Manifest, read_manifest

_LOCK = ".lock"


def temporary_path(path: Path) -> Path:
    """Where a file is written before it is renamed. No reader of the folder sees it."""
    return path.with_name(f".{path.name}.tmp")


def inspect_destination(folder: Path, *, resume: bool, overwrite: bool) -> Manifest | None:
    """The run that the folder holds, if any. Raises InputError if it may not be written."""
    if resume and overwrite:
        raise InputError("--resume keeps a run and --overwrite replaces it. Give only one.")
    if not os.path.lexists(folder):
        return None
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give --out a new or empty folder.")
    if not (folder / MANIFEST).exists():
        harmless = {_LOCK, temporary_path(folder / MANIFEST).name, ".DS_Store"}
        if held := sorted(path.name for path in folder.iterdir() if path.name not in harmless):
            raise InputError(
                f"{folder} holds something that is not a run ({held[0]}), and not even "
                "--overwrite replaces that. Give --out a new or empty folder."
            )
        return None
    stored = read_manifest(folder)
    if not (resume or overwrite):
        raise InputError(
            f"{folder} already holds a run. Add --resume to finish or extend it, add --overwrite "
            "to replace it, or give another --out."
        )
    return stored


@contextmanager
def lock_destination(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The lock dies with the process, however that ends.

    A folder that was made here and given no run is removed again.
    """
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    lock = FileLock(folder / _LOCK, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another process is writing {folder}. Wait for it to end, or give another --out."
        ) from None
    except OSError as error:
        raise InputError(
            f"Cannot write in {folder}: {error.strerror}. Give another --out."
        ) from None
    try:
        yield
    finally:
        if not (folder / MANIFEST).exists():
            with suppress(OSError):
                (folder / _LOCK).unlink()
                for path in made:
                    path.rmdir()
        lock.release()
