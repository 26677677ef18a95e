"""Whether the files of a run are still what its manifest says they are."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from sfsim.editions.folder import load_edition
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.manifest import Manifest, ShardRecord, hash_board
from sfsim.version import __version__

EDITION_FOLDER = "edition"
BOTS_FOLDER = "bots"


def find_damage(
    folder: Path, shard: ShardRecord, tables: Iterable[str], *, thorough: bool
) -> list[str]:
    """What is wrong with a shard's files. Only a thorough look reads them."""
    faults = []
    for table in tables:
        path = shard.path(folder, table)
        if not path.is_file():
            faults.append(f"{path} is missing")
        elif (size := path.stat().st_size) < shard.bytes[table]:
            faults.append(f"{path} is truncated ({size:,} of {shard.bytes[table]:,} bytes)")
        elif size > shard.bytes[table] or (
            thorough and zlib.crc32(path.read_bytes()) != shard.crc32[table]
        ):
            faults.append(f"{path} has changed since it was written")
    return faults


def read_played_edition(folder: Path, manifest: Manifest) -> Edition:
    stored = folder / EDITION_FOLDER
    remedy = "Repeat the run's command with --resume to restore it."
    if not (stored / "edition.toml").is_file():
        raise InputError(f"{stored} is missing its edition.toml. {remedy}")
    try:
        edition = load_edition(stored).with_rules(manifest.rules)
    except InputError as error:
        if manifest.package_version != __version__:
            remedy = (
                f"It was written by sfsim {manifest.package_version}. If that is later than this "
                f"one ({__version__}), upgrade. Otherwise: {remedy}"
            )
        raise InputError(f"{stored} cannot be read. {remedy}\n{error}") from None
    edited = [
        part for part, digest in hash_board(edition).items() if digest != manifest.board.get(part)
    ]
    if edited:
        raise InputError(
            f"{stored / edited[0]}.csv is no longer what was played. "
            f"Copy the folder elsewhere to keep your edits. {remedy}"
        )
    return edition


def has_sound_edition(folder: Path, manifest: Manifest) -> bool:
    """Whether the run's copy, given as --edition, would play what the manifest says."""
    try:
        return read_played_edition(folder, manifest) == load_edition(folder / EDITION_FOLDER)
    except InputError:
        return False
