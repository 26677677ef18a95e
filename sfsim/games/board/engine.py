"""The board games' `Engine`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sfsim.bots.board.briefing import brief_bots, build_common_briefing
from sfsim.bots.board.layout import MIND
from sfsim.bots.spec import PYTHON_POLICY, Bot
from sfsim.editions.model import Edition
from sfsim.engine.board.build import build_board
from sfsim.engine.board.layout import STATE
from sfsim.engine.jit import Array
from sfsim.engine.records import allocate
from sfsim.games.board import kernels
from sfsim.games.board.columns import TABLES
from sfsim.games.board.narration import narrate
from sfsim.games.board.position import BoardPosition
from sfsim.games.board.recording import LOG
from sfsim.games.interface import Engine, Rows
from sfsim.games.row_buffers import RowBuffers

_REMEMBERED_LINE_UPS = 16


class BoardEngine(Engine):
    tables = TABLES

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.board = build_board(edition, players)
        self._briefings: dict[tuple[Any, ...], Array] = {}

    def start(self, seed: int, deal: int) -> BoardPosition:
        return BoardPosition(self, seed, deal)

    def plays_in_bulk(self, bot: Bot) -> bool:
        return bot.policy not in (PYTHON_POLICY, "search")

    def play(
        self,
        bots: Sequence[Bot],
        seed: int,
        deals: NDArray[np.int64],
        seatings: NDArray[np.int64],
    ) -> Rows:
        buffers = self.new_buffers(len(deals))
        kernels.play_games(
            self.briefings(bots),
            allocate(STATE)[0],
            allocate(MIND, self.players),
            allocate(LOG)[0],
            seed,
            np.require(deals, np.int64, ["C", "W"]),
            np.require(seatings, np.int64, ["C", "W"]),
            buffers.matrices,
            buffers.used,
        )
        return buffers.rows()

    def narrate(self, line: Mapping[str, Any]) -> str:
        return narrate(self.edition, line)

    def briefings(self, bots: Sequence[Bot]) -> Array:
        key = tuple((bot.policy, *bot.weights.items()) for bot in bots)
        briefings = self._briefings.get(key)
        if briefings is None:
            if len(self._briefings) >= _REMEMBERED_LINE_UPS:
                self._briefings = {}
            briefings = self._briefings[key] = brief_bots(self._common, self.edition, bots)
        return briefings

    def new_buffers(self, games: int) -> RowBuffers:
        rules = self.edition.rules
        # Every ticket turn keeps a ticket, so there are no more of them than tickets.
        later_offers = len(self.edition.tickets) * rules["drawn_tickets"]
        most_rows = {
            "games": 1,
            "players": self.players,
            "tickets": self.players * rules["opening_tickets"] + later_offers,
            "claims": len(self.edition.lanes),
            "placements": self.edition.spare_stacks,
        }
        return RowBuffers(TABLES, most_rows, games)

    @cached_property
    def _common(self) -> Array:
        return build_common_briefing(self.edition, self.board)


ENGINE = BoardEngine
