"""Compiled bots for the other seats of a batch, with a memory in each game."""

import mmap
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sfsim.bots.catalogue import load_bot, teach_bot
from sfsim.bots.chooser import Handle
from sfsim.compiled.pointers import address_of
from sfsim.compiled.records import CACHE_LINE
from sfsim.errors import InputError
from sfsim.games.compiled_engine import CompiledEngine
from sfsim.text.wording import counted


class Opponents:
    """`handles` has each game's in turn. Keep this while they are in use."""

    def __init__(self, engine: CompiledEngine, names: Sequence[str | Path], games: int) -> None:
        edition, players = engine.edition, engine.players
        if names and len(names) not in (1, players - 1):
            raise InputError(
                f"{len(names)} opponents were named for {counted(players - 1, 'other seat')}. "
                "Name one for all, or one for each."
            )
        bots = [load_bot(name, edition, players) for name in names]
        if slow := [bot.name for bot in bots if not engine.plays_in_bulk(bot)]:
            raise InputError(
                f"{slow[0]} is not compiled to play in bulk, so it cannot be an opponent. Name a "
                "bot such as planner, expert or master, or step it with sfsim.Game."
            )
        bots = [teach_bot(bot, edition, players) for bot in bots]
        self._bots = [engine.prepared(bot) for bot in (bots * players)[: players - 1]]
        self._memories: list[mmap.mmap] = []
        self.handles = Handle.array(max(games * len(self._bots), 1))
        for place, (chooser, parameters) in enumerate(self._bots):
            theirs = self.handles.raw[place :: len(self._bots)]
            theirs["choose"], theirs["parameters"] = map(address_of, (chooser.choose, parameters))
            theirs["memories"] = self._reserve(chooser.memory.dtype.itemsize, games)[:, None]

    def _reserve(self, size: int, games: int) -> np.ndarray:
        """An address for each game. A bot touches few of its pages, and the rest cost nothing."""
        size += -size % CACHE_LINE
        try:
            self._memories.append(mmap.mmap(-1, size * games))
        except OSError:
            raise InputError(
                f"There is not enough memory for opponents in {games:,} games. Take fewer games."
            ) from None
        start = np.frombuffer(self._memories[-1], np.uint8).ctypes.data
        return start + size * np.arange(games, dtype=np.int64)
