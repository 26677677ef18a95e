"""Writing a run, in an order that leaves it sound wherever the process dies.

The manifest comes first, so the folder is always known for a run. A shard's files are renamed
into place before the manifest lists them, and whatever it does not list is swept away.
"""

import os
import shutil
import time
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sfsim.editions.folder import save_edition
from sfsim.errors import InputError
from sfsim.runs.destination import temporary_path
from sfsim.runs.encoding import payload_bytes
from sfsim.runs.integrity import BOTS_FOLDER, EDITION_FOLDER, read_played_edition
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
        self._save_manifest()
        self._next_save = 0.0
        self.has_begun = True
        self._sweep()
        self._remove_replaced()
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
        path = self._folder / MANIFEST
        try:
            with temporary_path(path).open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())  # a shard lost to a power cut can be played again; not this
            temporary_path(path).replace(path)
        finally:
            temporary_path(path).unlink(missing_ok=True)

    def _sweep(self) -> None:
        """Remove the shard files that are not listed, and nothing that a user put there."""
        tables = self._manifest.tables
        listed = {shard.path(self._folder, table) for shard in self._shards for table in tables}
        for table in {*tables, *(self._replaced.tables if self._replaced else ())}:
            for path in list((self._folder / table).glob("*.parquet*")):
                name = path.name.removeprefix(".").removesuffix(".tmp")
                if SHARD_NAME.fullmatch(name) and path not in listed:
                    path.unlink()

    def _remove_replaced(self) -> None:
        if self._replaced is None:
            return
        for bot in self._replaced.lineup.bots:
            if bot.file_name:
                (self._folder / BOTS_FOLDER / bot.file_name).unlink(missing_ok=True)
        for name in (BOTS_FOLDER, *self._replaced.tables):
            with suppress(OSError):
                (self._folder / name).rmdir()

    def _save_inputs(self) -> None:
        if self._replaced is not None or not has_sound_edition(self._folder, self._manifest):
            save_edition(self._plan.edition, self._folder / EDITION_FOLDER)
        for bot, stored in zip(self._plan.lineup.bots, self._manifest.lineup.bots, strict=True):
            if bot.source is not None and stored.file_name:
                path = self._folder / BOTS_FOLDER / stored.file_name
                path.parent.mkdir(exist_ok=True)
                temporary_path(path).write_text(bot.source, encoding="utf-8")
                temporary_path(path).replace(path)


def has_sound_edition(folder: Path, manifest: Manifest) -> bool:
    try:
        read_played_edition(folder, manifest)
    except InputError:
        return False
    return True


def _show_size(size: float) -> str:
    units = ((10**12, "TB"), (10**9, "GB"), (10**6, "MB"), (10**3, "kB"))
    scale, unit = next((pair for pair in units if size >= pair[0]), units[-1])
    return f"{size / scale:,.1f} {unit}"
