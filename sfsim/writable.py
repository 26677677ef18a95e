"""Refusing an --out that cannot be written, before any long work."""

import os
from pathlib import Path

from sfsim.errors import InputError


def check_folder(folder: Path) -> None:
    """The folder need not exist yet, so long as it can be made."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"Cannot write in {nearest}: it is not a folder. Give another --out.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write in {nearest}. Give another --out.")


def check_file(file: Path, *endings: str, overwrite: bool) -> None:
    if file.suffix.lower() not in endings:
        raise InputError(f"--out names a file, not '{file}'. End it in {' or '.join(endings)}.")
    check_folder(file.parent)
    if not os.path.lexists(file):
        return
    if not file.is_file() or not os.access(file, os.W_OK):
        raise InputError(f"Cannot replace {file}. Give another --out.")
    if not overwrite:
        raise InputError(f"{file} exists. Add --overwrite to replace it, or give another --out.")
