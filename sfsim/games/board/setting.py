"""One board edition at one player count, as its engine and its positions both need it."""

from collections.abc import Callable
from functools import cached_property

from sfsim.compiled.records import Array
from sfsim.editions.model import Edition
from sfsim.engine.board.build import build_board
from sfsim.engine.board.numbering import Numbering, number_moves
from sfsim.games.board.columns import TABLES
from sfsim.games.interface import Rows
from sfsim.games.output import Output, collect_rows


class BoardSetting:
    def __init__(self, edition: Edition, players: int) -> None:
        self.board = build_board(edition, players)
        self.tables = TABLES
        rules = edition.rules
        # Every ticket turn keeps a ticket, so there are no more of them than tickets.
        later_offers = len(edition.tickets) * rules["drawn_tickets"]
        self._room = {
            "games": 1,
            "players": players,
            "tickets": players * rules["opening_tickets"] + later_offers,
            "claims": len(edition.lanes),
            "placements": edition.spare_stacks,
        }

    @cached_property
    def numbered_moves(self) -> tuple[Numbering, Array]:
        return number_moves(self.board)

    def collect_rows(self, games: int, play: Callable[[Output], None]) -> Rows:
        return collect_rows(TABLES, self._room, games, play)

    def __deepcopy__(self, _: object) -> "BoardSetting":
        return self
