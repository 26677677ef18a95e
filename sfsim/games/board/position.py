"""One board game in progress."""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from sfsim.bots.board.layout import MIND
from sfsim.bots.board.plan import forget_plan
from sfsim.bots.board.search import improve_move
from sfsim.bots.spec import Bot
from sfsim.engine.board.layout import NONE, OVER, STATE
from sfsim.engine.board.legal import legal_moves
from sfsim.engine.jit import Record
from sfsim.engine.records import allocate, duplicate
from sfsim.games.board import kernels
from sfsim.games.board.actions import BoardAction, card_name, pack, unpack
from sfsim.games.board.columns import END_REASONS
from sfsim.games.board.observation import BoardObservation, count_cards, observe
from sfsim.games.board.recording import LOG
from sfsim.games.interface import Action, Position, Result, Rows

if TYPE_CHECKING:
    from sfsim.games.board.engine import BoardEngine


class BoardPosition(Position):
    def __init__(self, engine: "BoardEngine", seed: int, deal: int) -> None:
        self.engine, self.edition = engine, engine.edition
        self._states, self._logs = allocate(STATE), allocate(LOG)
        self.minds = allocate(MIND, engine.players)
        self._chosen: BoardAction | None = None
        kernels.start_game(engine.board, self.state, self.minds, self._logs[0], seed, deal)

    @property
    def state(self) -> Record:
        return self._states[0]

    @property
    def table(self) -> Record:
        return self.state["table"]

    @property
    def own(self) -> Record:
        """The holding of the seat to move."""
        return self.state["holdings"][self.table["seat"]]

    @property
    def seat(self) -> int | None:
        table = self.table
        return None if table["phase"] == OVER else int(table["seat"]) + 1

    @property
    def turn(self) -> int:
        return int(self.table["turn"])

    @property
    def result(self) -> Result | None:
        if self.seat is not None:
            return None
        self.rows([0] * self.engine.players)
        scores = self._logs[0]["outcome"]["scores"][: self.engine.players]
        shares = [1 / winners if winners else 0.0 for winners in scores["joint_winners"].tolist()]
        return Result(scores["total"].tolist(), shares, END_REASONS[self.table["end_reason"]])

    def legal_actions(self) -> list[BoardAction]:
        table, own = self.table, self.own
        moves = legal_moves(self.engine.board, table, own)
        return [unpack(move, self.edition, table, own) for move in moves]

    def observe(self, seat: int) -> BoardObservation:
        own = self.state["holdings"][seat - 1]
        return observe(self.edition, self.engine.players, self.table, own)

    def choose(self, bot: Bot) -> BoardAction:
        table, own = self.table, self.own
        brief, mind = self.engine.briefing(bot), self.minds[table["seat"]]
        if self._chosen is not None:
            forget_plan(mind)
        move = kernels.decide(brief, table, own, mind)
        if not self.engine.plays_in_bulk(bot):
            move = improve_move(brief, table, own, mind, move)
        self._chosen = unpack(move, self.edition, table, own)
        return self._chosen

    def apply(self, action: Action) -> dict[str, Any] | None:
        assert isinstance(action, BoardAction)
        own = self.own
        if action != self._chosen:
            forget_plan(self.minds[self.table["seat"]])
        self._chosen = None
        hand, offered = own["hand"].copy(), own["offer"][: own["offer_size"]].tolist()
        kernels.step(self.engine.board, self.state, self._logs[0], pack(action, self.edition, own))
        fields: dict[str, Any] = {}
        if action.kind == "draw_tickets":
            return None
        if action.kind in ("draw_deck", "draw_row"):
            fields = {"card": card_name(self.edition, int((own["hand"] - hand).argmax()))}
        elif action.kind == "claim":
            paid = count_cards(self.edition, hand - own["hand"])
            fields = {"lane": action.lane, "paid": paid, "souvenir": action.souvenir}
        elif action.kind == "keep_tickets":
            fields = {"offered": offered, "kept": list(action.kept or ())}
        elif action.kind == "place_souvenirs":
            tokens = int(self.engine.board["spare_stack_size"])
            fields = {"location": action.location, "tokens": tokens}
        return {"action": action.kind, **fields}

    def copy(self) -> "BoardPosition":
        twin = copy.copy(self)
        twin._states, twin._logs = duplicate(self._states), duplicate(self._logs)
        twin.minds = duplicate(self.minds)
        return twin

    def snapshot(self) -> dict[str, Any]:
        table, hands = self.table, self.state["holdings"]["hand"][: self.engine.players]
        row = table["row"][: self.edition.rules["row_size"]].tolist()
        return {
            "hands": [count_cards(self.edition, hand) for hand in hands],
            "row": [card_name(self.edition, card) for card in row if card != NONE],
            "deck": int(table["deck_size"]),
            "discard": count_cards(self.edition, table["discards"]),
        }

    def rows(self, seating: Sequence[int]) -> Rows:
        buffers, bots = self.engine.new_buffers(1), np.array(seating, np.int64)
        game = self.engine.board, self.state, self.minds, self._logs[0]
        kernels.finish_game(*game, 0, bots, buffers.matrices, buffers.used)
        return {name: matrix.copy() for name, matrix in buffers.rows().items()}
