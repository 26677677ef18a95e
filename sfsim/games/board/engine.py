"""The board games' `Engine`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sfsim.bots.board.briefing import brief_bot, build_common_briefing
from sfsim.bots.board.layout import BRIEFING, MIND
from sfsim.bots.spec import PYTHON_POLICY, Bot
from sfsim.editions.model import Edition
from sfsim.engine.board.build import build_board
from sfsim.engine.board.layout import STATE
from sfsim.engine.jit import Array, Record
from sfsim.engine.records import allocate
from sfsim.games.board import kernels
from sfsim.games.board.columns import TABLES
from sfsim.games.board.narration import narrate
from sfsim.games.board.position import BoardPosition
from sfsim.games.board.recording import LOG
from sfsim.games.interface import Engine, Rows
from sfsim.games.row_buffers import RowBuffers

_REMEMBERED_BOTS = 16


class BoardEngine(Engine):
    tables = TABLES

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.board = build_board(edition, players)
        common = build_common_briefing(edition, self.board)
        self._briefed = lru_cache(_REMEMBERED_BOTS)(partial(brief_bot, common, edition))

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
        briefings = allocate(BRIEFING, len(bots))
        for place, bot in zip(briefings.view(np.uint8).reshape(len(bots), -1), bots, strict=True):
            place[:] = self._briefed(bot.policy, tuple(bot.weights.items())).view(np.uint8)
        return briefings

    def briefing(self, bot: Bot) -> Record:
        return self._briefed(bot.policy, tuple(bot.weights.items()))[0]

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


ENGINE = BoardEngine
