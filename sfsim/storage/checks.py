"""Refusing an --out before any long work."""

import os
from collections.abc import Sequence
from pathlib import Path

from sfsim.errors import InputError


def check_folder(folder: Path) -> None:
    """The folder need not exist yet, so long as it can be made."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"Cannot write in {nearest}: it is not a folder. Give another --out.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write in {nearest}: it is read-only. Give another --out.")


def check_file(file: Path, *endings: str, overwrite: bool) -> None:
    if file.suffix.lower() not in endings:
        raise InputError(f"--out names a file, not '{file}'. End it in {' or '.join(endings)}.")
    check_folder(file.parent)
    if not os.path.lexists(file):
        return
    if not file.is_file() or not os.access(file, os.W_OK):
        cause = "read-only" if file.is_file() else "not a file"
        raise InputError(f"Cannot replace {file}: it is {cause}. Give another --out.")
    if not overwrite:
        raise InputError(f"{file} exists. Add --overwrite to replace it, or give another --out.")


def check_replaceable(
    folder: Path,
    kind: str,
    *,
    holds_one: bool,
    foreign: Sequence[Path] = (),
    overwrite: bool,
    resume: bool | None = None,
) -> None:
    """Refuse a folder for `kind`, such as "a run", that holds one unasked, or `foreign` things.

    `resume` is None for a kind that cannot be resumed.
    """
    if resume and overwrite:
        raise InputError(f"--resume keeps {kind} and --overwrite replaces it. Give only one.")
    if foreign:
        raise InputError(
            f"{folder} holds something that is not part of {kind} "
            f"({foreign[0].relative_to(folder).as_posix()}), and not even --overwrite replaces "
            "that. Give --out a new or empty folder."
        )
    if holds_one and not (resume or overwrite):
        first = "Add" if resume is None else "Add --resume to finish or extend it, add"
        raise InputError(
            f"{folder} already holds {kind}. {first} --overwrite to replace it, or give another "
            "--out."
        )
    check_folder(folder)


def is_blank(file: Path) -> bool:
    """Whether a file is there but empty or all zeros, as a power cut leaves one never synced."""
    try:
        return not file.read_bytes().strip(b"\0 \r\n")
    except OSError:
        return False
