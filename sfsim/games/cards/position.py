"""One card game in progress."""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from sfsim.bots.cards.choose import build_bots
from sfsim.bots.spec import Bot
from sfsim.engine.cards.moves import DRAW_TICKETS, Move
from sfsim.engine.cards.state import OVER
from sfsim.engine.jit import Record
from sfsim.engine.records import allocate, duplicate
from sfsim.games.cards import kernels, lines
from sfsim.games.cards.actions import CardsAction, to_action, to_move
from sfsim.games.cards.columns import END_REASONS, TABLES
from sfsim.games.cards.observation import CardsObservation, observe
from sfsim.games.cards.recording import TABLE, Output
from sfsim.games.interface import Action, Position, Result, Rows
from sfsim.games.row_buffers import RowBuffers

if TYPE_CHECKING:
    from sfsim.games.cards.engine import CardsEngine

_USUAL_MOVES = 256


class CardsPosition(Position):
    def __init__(self, engine: "CardsEngine", seed: int, deal: int) -> None:
        self._engine, self._edition, self._setup = engine, engine.edition, engine.setup
        self._seed, self._deal = seed, deal
        self._moves: list[Move] = []
        self._tables = allocate(TABLE)
        # A game's rows have no useful bound, so `rows` plays it again into room that fits.
        unread = RowBuffers(TABLES, dict.fromkeys(TABLES, 0), 1)
        self._unread = Output(unread.matrices, unread.used)
        kernels.start(self._setup, self._tables[0], seed, deal)

    @property
    def state(self) -> Record:
        return self._tables[0]["state"]

    @property
    def public(self) -> Record:
        return self.state["public"]

    @property
    def own(self) -> Record:
        """The private record of the seat to move."""
        return self.state["private"][self.public["seat"]]

    @property
    def seat(self) -> int | None:
        public = self.public
        return None if public["phase"] == OVER else int(public["seat"]) + 1

    @property
    def turn(self) -> int:
        return int(self.public["turn"])

    @property
    def result(self) -> Result | None:
        if self.seat is not None:
            return None
        players = self.public["seats"][: self._engine.players]
        shares = [1 / winners if winners else 0.0 for winners in players["winners"].tolist()]
        return Result(players["score"].tolist(), shares, END_REASONS[self.public["stalled"]])

    def legal_actions(self) -> list[CardsAction]:
        moves = np.empty((_USUAL_MOVES, len(Move._fields)), np.int64)
        while (count := kernels.list_moves(self._setup, self._tables[0], moves)) > len(moves):
            moves = np.empty((count, moves.shape[1]), np.int64)
        public, own = self.public, self.own
        return [to_action(Move(*m), self._edition, public, own) for m in moves[:count].tolist()]

    def observe(self, seat: int) -> CardsObservation:
        return observe(self._edition, self._setup, self.state, seat - 1)

    def choose(self, bot: Bot) -> CardsAction:
        move = kernels.choose(self._setup, self._tables[0], build_bots([bot])[0])
        return to_action(move, self._edition, self.public, self.own)

    def apply(self, action: Action) -> dict[str, Any] | None:
        assert isinstance(action, CardsAction)
        move, public = to_move(action, self._edition, self.own), self.public
        line = lines.describe_move(self._edition, self.state, action, move)
        round_before = public["round"]
        kernels.step(self._setup, self._tables[0], move, self._unread)
        self._moves.append(move)
        if public["phase"] == OVER or 0 < round_before < public["round"]:
            line |= lines.describe_scoring(self._edition, self._setup, public)
        return None if move.kind == DRAW_TICKETS else line

    def copy(self) -> "CardsPosition":
        twin = copy.copy(self)
        twin._tables, twin._moves = duplicate(self._tables), list(self._moves)
        return twin

    def snapshot(self) -> dict[str, Any]:
        return lines.describe_state(self._edition, self._engine.players, self.state)

    def rows(self, seating: Sequence[int]) -> Rows:
        def play_again(table: Record, output: Output) -> None:
            kernels.start(self._setup, table, self._seed, self._deal)
            for move in self._moves:
                kernels.step(self._setup, table, move, output)
            kernels.finish(self._setup, table, np.array(seating, np.int64), output)

        return self._engine.collect_rows(play_again, games=1)
