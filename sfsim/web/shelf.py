"""The folder of games. Each move is on the disk before the page hears of it."""

import hashlib
import re
import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from sfsim.errors import InputError
from sfsim.storage import check_folder, locked, remove_files, write_file
from sfsim.web.match import Match, Summary
from sfsim.web.opponents import Roster
from sfsim.web.refusals import MissingError, StaleError

_NAME = re.compile(r"[\w-]{1,80}", re.ASCII)
_REMEMBERED_GAMES = 16
_LOCK_WAIT_SECONDS = 10


class Shelf:
    def __init__(self, folder: Path, roster: Roster) -> None:
        try:
            check_folder(folder)
        except InputError:
            raise InputError(
                f"Games are kept in {folder}, which cannot be written. Set SFSIM_DATA_DIR to a "
                "folder that can."
            ) from None
        self.folder, self._roster = folder, roster
        self._loaded: dict[str, tuple[bytes, Match]] = {}
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def path(self, name: str) -> Path:
        """A request's name is only compared with those of the files that are there."""
        if found := self._files().get(name):
            return found
        raise MissingError("There is no such game. It may have been deleted.")

    def listing(self) -> list[dict[str, Any]]:
        """The latest first. A damaged file is listed too, so that it is not lost from sight."""
        entries = []
        for name, path in self._files().items():
            with suppress(OSError):
                summary = Summary.read(path.read_bytes())
                about = asdict(summary) if summary else {"title": path.name, "unread": True}
                entries.append({**about, "id": name, "saved": path.stat().st_mtime})
        return sorted(entries, key=lambda entry: -entry["saved"])

    def add(self, match: Match) -> str:
        return self._put(f"{datetime.now():%Y-%m-%d}-{secrets.token_hex(4)}", match)

    def add_copy(self, match: Match) -> str:
        """Of a game from a file or a run. It is copied again only if played on since."""
        content = match.content()
        name = f"opened-{hashlib.sha256(content).hexdigest()[:10]}"
        with suppress(MissingError):
            if self.path(name).read_bytes() != content:
                return self.add(match)
        return self._put(name, match)

    def remove(self, name: str) -> None:
        with self._locks[name]:
            remove_files([self.path(name)])

    def forget(self) -> None:
        """Read every game afresh, so that its bots find what has been learnt since."""
        self._loaded = {}

    @contextmanager
    def reading(self, name: str) -> Iterator[Match]:
        path = self.path(name)
        with self._locks[name]:
            yield self._load(path)[1]

    @contextmanager
    def changing(self, name: str, revision: str) -> Iterator[Match]:
        """If the change or its saving fails, the game stays as its file has it."""
        path = self.path(name)
        with self._locks[name]:
            before, match = self._load(path)
            if revision != match.revision:
                raise StaleError
            self._loaded.pop(name, None)
            yield match
            with locked(self.folder, wait=_LOCK_WAIT_SECONDS):
                if path.read_bytes() != before:  # another `sfsim play` was quicker
                    raise StaleError
                self._put(name, match)

    def _files(self) -> dict[str, Path]:
        return {p.stem: p for p in self.folder.glob("*.json") if _NAME.fullmatch(p.stem)}

    def _load(self, path: Path) -> tuple[bytes, Match]:
        content, loaded = path.read_bytes(), self._loaded.get(path.stem)
        if loaded is None or loaded[0] != content:
            try:
                loaded = content, Match.read(content, self._roster)
            except InputError as error:
                raise InputError(
                    f"{path} cannot be opened, and is left as it is. {error}"
                ) from None
            self._keep(path.stem, *loaded)
        return loaded

    def _put(self, name: str, match: Match) -> str:
        content = match.content()
        write_file(self.folder / f"{name}.json", content)
        self._keep(name, content, match)
        return name

    def _keep(self, name: str, content: bytes, match: Match) -> None:
        self._loaded[name] = content, match
        for old in list(self._loaded)[:-_REMEMBERED_GAMES]:
            self._loaded.pop(old, None)
