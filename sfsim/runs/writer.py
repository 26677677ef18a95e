"""Writing a run, in an order that leaves it sound wherever the process dies.

The manifest comes first, so the folder is always known for a run. A shard's files are renamed
into place before the manifest lists them, and whatever it does not list is swept away.
"""

import os
import shutil
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sfsim.editions.folder import HEADER_FILE, TABLE_FILES, save_edition
from sfsim.errors import InputError
from sfsim.runs.destination import temporary_path
from sfsim.runs.encoding import payload_bytes
from sfsim.runs.integrity import BOTS_FOLDER, EDITION_FOLDER, has_sound_edition
from sfsim.runs.manifest import MANIFEST, SHARD_NAME, Manifest, ShardRecord, read_manifest
from sfsim.runs.plan import Plan
from sfsim.runs.progress import Progress
from sfsim.runs.shards import Shard

_SIZE_WORTH_A_NOTICE = 500 * 10**6
_SPARE_ROOM = 1.03
_SAVE_SPACING = 10  # a long manifest is saved less often, to cost a tenth of the time at most


class RunWriter:
    """Touches nothing until the first shard is in hand, so a bot that fails at once loses none."""

    def __init__(
        self,
        folder: Path,
        plan: Plan,
        manifest: Manifest,
        replaced: Manifest | None,
        progress: Progress,
    ) -> None:
        self._folder, self._plan, self._manifest = folder, plan, manifest
        self._replaced, self._progress = replaced, progress
        self._shards = list(manifest.shards)
        self._next_save = 0.0
        self.has_begun = False

    @property
    def finished_games(self) -> int:
        return sum(len(shard.games) for shard in self._shards)

    def add(self, shard: Shard) -> None:
        if not self.has_begun:
            self._check_room(shard)
            self.begin()
        record = ShardRecord(
            shard.games.start,
            shard.games.stop,
            {table: len(file) for table, file in shard.files.items()},
            {table: zlib.crc32(file) for table, file in shard.files.items()},
        )
        paths = {table: record.path(self._folder, table) for table in shard.files}
        for table, path in paths.items():
            temporary_path(path).write_bytes(shard.files[table])
        for path in paths.values():
            temporary_path(path).replace(path)
        self._shards.append(record)
        if time.monotonic() >= self._next_save:
            self._save_manifest()

    def begin(self) -> None:
        if self._replaced is not None:
            self._empty_replaced(self._replaced)
        self._save_manifest()
        self._next_save = 0.0
        self.has_begun = True
        self._sweep()
        self._save_inputs()
        for table in self._manifest.tables:
            (self._folder / table).mkdir(exist_ok=True)

    def close(self) -> None:
        """List every finished shard or, if the disk is too full for that, keep those listed."""
        if not self.has_begun:
            return
        try:
            self._sweep()
            self._save_manifest()
        except OSError:
            self._shards = list(read_manifest(self._folder).shards)
            self._sweep()
            raise

    def _check_room(self, sample: Shard) -> None:
        left = self._manifest.games - self.finished_games
        needed = sum(map(payload_bytes, sample.files.values())) * left / len(sample.games)
        free = shutil.disk_usage(self._folder).free
        if self._replaced is not None:
            free += sum(sum(shard.bytes.values()) for shard in self._replaced.shards)
        estimate = f"{left:,} games need about {_show_size(needed)}"
        if needed * _SPARE_ROOM > free:
            raise InputError(
                f"{estimate}, and the disk of {self._folder} has {_show_size(free)} free. Play "
                "fewer --games, store fewer --tables, or give an --out on another disk."
            )
        if needed > _SIZE_WORTH_A_NOTICE:
            self._progress.notice(f"{estimate}; the disk has {_show_size(free)} free.")

    def _save_manifest(self) -> None:
        began = time.thread_time()
        text = replace(self._manifest, shards=tuple(self._shards)).to_json()
        self._next_save = time.monotonic() + (time.thread_time() - began) * _SAVE_SPACING
        _write_whole(self._folder / MANIFEST, text)

    def _sweep(self) -> None:
        _remove_unlisted(self._folder, self._manifest.tables, self._shards)

    def _empty_replaced(self, replaced: Manifest) -> None:
        """Under its own manifest, so that the new one never stands over the old run's files."""
        _write_whole(self._folder / MANIFEST, replace(replaced, shards=()).to_json())
        _remove_unlisted(self._folder, replaced.tables, ())
        inputs = [Path(EDITION_FOLDER, name) for name in (HEADER_FILE, *TABLE_FILES)]
        inputs += [Path(BOTS_FOLDER, b.file_name) for b in replaced.lineup.bots if b.file_name]
        for path in inputs:
            (self._folder / path).unlink(missing_ok=True)
        for name in (BOTS_FOLDER, *replaced.tables):
            with suppress(OSError):
                (self._folder / name).rmdir()

    def _save_inputs(self) -> None:
        if not has_sound_edition(self._folder, self._manifest):
            save_edition(self._plan.edition, self._folder / EDITION_FOLDER)
        for bot, stored in zip(self._plan.lineup.bots, self._manifest.lineup.bots, strict=True):
            if bot.source is not None and stored.file_name:
                path = self._folder / BOTS_FOLDER / stored.file_name
                path.parent.mkdir(exist_ok=True)
                _write_whole(path, bot.source)


def _write_whole(path: Path, text: str) -> None:
    try:
        with temporary_path(path).open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())  # a shard lost to a power cut can be played again; not this
        temporary_path(path).replace(path)
    finally:
        temporary_path(path).unlink(missing_ok=True)


def _remove_unlisted(folder: Path, tables: Sequence[str], shards: Sequence[ShardRecord]) -> None:
    """Remove every other shard file, and nothing that a user put there."""
    for table in tables:
        listed = {shard.path(folder, table) for shard in shards}
        for path in list((folder / table).glob("*.parquet*")):
            name = path.name.removeprefix(".").removesuffix(".tmp")
            if SHARD_NAME.fullmatch(name) and path not in listed:
                path.unlink()


def _show_size(size: float) -> str:
    units = ((10**12, "TB"), (10**9, "GB"), (10**6, "MB"), (10**3, "kB"))
    scale, unit = next((pair for pair in units if size >= pair[0]), units[-1])
    return f"{size / scale:,.1f} {unit}"
