"""Legal moves and borrowed lanes, for Python."""

import numpy as np

from sfsim.compiled.decorators import entry_point
from sfsim.compiled.records import Array
from sfsim.engine.board.legal import MAX_MOVES, list_moves
from sfsim.engine.board.state import NONE, Board, Private, Public
from sfsim.engine.board.stations import LoanSearch, borrow_lanes, list_stations


def legal_moves(board: Board, public: Public, own: Private) -> list[int]:
    moves = np.empty(MAX_MOVES, np.int64)
    return list(moves[: _list_moves(board, public, own, moves)].tolist())


@entry_point("single games on a board")
def _list_moves(board: Board, public: Public, own: Private, moves: Array) -> int:
    return list_moves(board, public, own, moves)


def loan_of(board: Board, public: Public, own: Private) -> tuple[int, ...]:
    """The lanes that a seat's stations would borrow if the game ended now."""
    search = LoanSearch()
    _borrow_lanes(board, public, own, search)
    return tuple(lane for lane in search.best.lanes[: search.count].tolist() if lane != NONE)


@entry_point("stations")
def _borrow_lanes(board: Board, public: Public, own: Private, search: LoanSearch) -> None:
    list_stations(public.players[own.seat], search, NONE, NONE)
    borrow_lanes(board, public, own, search, NONE)
