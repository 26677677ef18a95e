"""The folder of a run: whether it may be written, and which of its files are the run's own."""

import hashlib
from contextlib import suppress
from pathlib import Path

from sfsim.editions.folder import edition_files
from sfsim.errors import InputError
from sfsim.runs.integrity import BOTS_FOLDER, EDITION_FOLDER
from sfsim.runs.manifest import MANIFEST, SHARD_NAME, Manifest, read_manifest
from sfsim.storage import check_replaceable, contents, finish_swap, is_blank, is_temporary
from sfsim.storage.paths import LOCK


def check_run_folder(folder: Path, *, resume: bool, overwrite: bool) -> None:
    finish_swap(folder)
    holds_one = (folder / MANIFEST).exists()
    if holds_one and not (overwrite and is_blank(folder / MANIFEST)):
        read_manifest(folder)  # another program's manifest.json is refused
    foreign = [] if holds_one else contents(folder)
    check_replaceable(
        folder, "a run", holds_one=holds_one, foreign=foreign, overwrite=overwrite, resume=resume
    )


def find_run(folder: Path) -> Manifest | None:
    return read_manifest(folder) if (folder / MANIFEST).exists() else None


def run_files(folder: Path) -> list[Path]:
    """Every file of the run in a folder that sfsim wrote, even if its manifest is damaged."""
    if not (folder / MANIFEST).exists():
        return []
    tables = [path.name for path in contents(folder) if path.is_dir()]
    with suppress(InputError):
        tables = list(read_manifest(folder).tables)
    shards = [path for table in tables for path in shard_files(folder / table)]
    inputs = [*edition_files(folder / EDITION_FOLDER), *_bot_copies(folder)]
    return [folder / MANIFEST, folder / LOCK, *inputs, *shards]


def shard_files(table: Path) -> list[Path]:
    """The shards in a table's folder, finished or not."""
    held = table.iterdir() if table.is_dir() else ()
    return [path for path in held if SHARD_NAME.fullmatch(path.name) or is_temporary(path)]


def users_bot_files(folder: Path) -> list[str]:
    """The names in the run's bots/ that are not its own copies, and so cannot be given to one."""
    copies = _bot_copies(folder)
    return [path.name for path in contents(folder / BOTS_FOLDER) if path not in copies]


def _bot_copies(folder: Path) -> list[Path]:
    """A copy that has been edited is the user's."""
    try:
        manifest = find_run(folder)
    except InputError:
        return []
    return [
        path
        for bot in (manifest.lineup.bots if manifest else ())
        if bot.file_name and manifest and (path := folder / BOTS_FOLDER / bot.file_name).is_file()
        if hashlib.sha256(path.read_bytes()).hexdigest() == manifest.source_hashes.get(bot.name)
    ]
