"""The folder that a page is written in. Only files that a page put there are ever replaced."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from sfsim.errors import InputError
from sfsim.writable import check_folder

RECORD = ".sfsim-page.json"  # lists the page's files
_HARMLESS = {RECORD, ".DS_Store"}
_FOLDERS = ("figures", "tables")


def check_destination(out: Path, *, overwrite: bool = False, beside: Collection[str] = ()) -> None:
    """Refuse a folder that may not take a page. Call it before any long work.

    `beside` names the files and folders in it that are the caller's own.
    """
    check_folder(out)
    if not out.exists():
        return
    earlier = _recorded(out)
    if foreign := [name for name in _contents(out) if name not in (*earlier, *beside)]:
        raise InputError(
            f"{out} holds something that is not part of a report ({foreign[0]}), and not even "
            "--overwrite replaces that. Give --out a new or empty folder."
        )
    if earlier and not overwrite:
        raise InputError(
            f"{out} already holds a report. Add --overwrite to replace it, or give another --out."
        )


def replace_files(out: Path, files: Mapping[str, bytes]) -> None:
    """Write a page's files in place of the last page's."""
    out.mkdir(parents=True, exist_ok=True)
    earlier = _recorded(out)
    _record(out, {*earlier, *files})  # first, so that a page cut short is still known as one
    for name in earlier:
        (out / name).unlink()
    for name, content in files.items():
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_bytes(content)
    _record(out, files)


def _contents(out: Path) -> list[str]:
    paths: list[Path] = []
    for path in out.iterdir():
        is_ours = path.name in _FOLDERS and path.is_dir() and not path.is_symlink()
        paths += path.iterdir() if is_ours else [path]
    return sorted(path.relative_to(out).as_posix() for path in paths if path.name not in _HARMLESS)


def _recorded(out: Path) -> list[str]:
    """The last page's files that are still there. The record can name nothing outside `out`."""
    with suppress(OSError, ValueError):
        listed = json.loads((out / RECORD).read_bytes())
        if isinstance(listed, list):
            return [name for name in _contents(out) if name in listed and (out / name).is_file()]
    return []


def _record(out: Path, names: Collection[str]) -> None:
    (out / RECORD).write_text(json.dumps(sorted(names), indent=0) + "\n", "utf-8")
