"""The Card Game's `Engine`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sfsim.bots.cards.choose import build_bots
from sfsim.bots.spec import PYTHON_POLICY, Bot
from sfsim.editions.model import Edition
from sfsim.engine.cards.build import build_setup
from sfsim.engine.jit import Record
from sfsim.engine.records import allocate
from sfsim.games.cards import kernels, lines
from sfsim.games.cards.columns import TABLES
from sfsim.games.cards.position import CardsPosition
from sfsim.games.cards.recording import TABLE, Output
from sfsim.games.interface import Engine, Rows
from sfsim.games.row_buffers import RowBuffers

_USUAL_ROWS = {"games": 1, "tickets": 200, "robberies": 40}


class CardsEngine(Engine):
    tables = TABLES

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.setup = build_setup(edition, players)
        cities = players * int(self.setup["city_count"])
        self._rows_a_game = {**_USUAL_ROWS, "players": players, "cities": cities}

    def start(self, seed: int, deal: int) -> CardsPosition:
        return CardsPosition(self, seed, deal)

    def plays_in_bulk(self, bot: Bot) -> bool:
        return bot.policy != PYTHON_POLICY

    def play(
        self,
        bots: Sequence[Bot],
        seed: int,
        deals: NDArray[np.int64],
        seatings: NDArray[np.int64],
    ) -> Rows:
        records = build_bots(bots)
        deals, seatings = (np.require(given, np.int64, ["C", "W"]) for given in (deals, seatings))

        def play_all(table: Record, output: Output) -> None:
            kernels.play_games(self.setup, table, records, seed, deals, seatings, output)

        return self.collect_rows(play_all, len(deals))

    def narrate(self, line: Mapping[str, Any]) -> str:
        return lines.narrate(self.edition, line)

    def collect_rows(self, play: Callable[[Record, Output], None], games: int) -> Rows:
        """Play into the usual room, and again into more if tickets were turned down for ever."""
        room = self._rows_a_game
        while True:
            buffers = RowBuffers(TABLES, room, games)
            play(allocate(TABLE)[0], Output(buffers.matrices, buffers.used))
            used = dict(zip(TABLES, buffers.used.tolist(), strict=True))
            if all(used[name] <= room[name] * games for name in TABLES):
                return buffers.rows()
            room = {name: max(room[name], 2 * used[name] // games + 1) for name in TABLES}
            self._rows_a_game = room


ENGINE = CardsEngine
