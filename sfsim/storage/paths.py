"""The hidden names that writing uses, and seeing a folder without them."""

import re
import secrets
from pathlib import Path

LOCK, MARKER_ENDING = ".lock", "-holder"
WORK = ".sfsim-work"  # holds a replacement while it is made and swapped in
_STAGED = "new"
_LOCKS = re.compile(rf"(\.sfsim-\w{{16}})?\{LOCK}({MARKER_ENDING})?")
_LEFT_BY_DESKTOPS = (".DS_Store", "Thumbs.db", "desktop.ini")
# All but the first are the temporary names that earlier releases may have left.
_TEMPORARY = re.compile(r"\.(sfsim-\w{16}|(manifest|study)\.json|\d{12}-\d{12}\.parquet)\.tmp")


def temporary_path(path: Path) -> Path:
    """Where a file is written before it is renamed. No two writers get the same."""
    return path.with_name(f".sfsim-{secrets.token_hex(8)}.tmp")


def is_temporary(path: Path) -> bool:
    return _TEMPORARY.fullmatch(path.name) is not None


def staging_folder(folder: Path) -> Path:
    """Where the replacement of a folder's files is made, for `swap_in`."""
    return folder / WORK / _STAGED


def final_path(path: Path) -> Path:
    """Where a staged file will be once it is swapped in. Any other path is its own."""
    parts = list(path.parts)
    while WORK in parts:
        at = parts.index(WORK)
        del parts[at : at + 2]
    return Path(*parts)


def contents(folder: Path) -> list[Path]:
    """What a folder holds, if it exists, without locks, temporary files and desktops' litter."""
    held = sorted(folder.iterdir()) if folder.is_dir() else []
    shown = [path for path in held if path.name not in (WORK, *_LEFT_BY_DESKTOPS)]
    return [path for path in shown if not (is_temporary(path) or _LOCKS.fullmatch(path.name))]
