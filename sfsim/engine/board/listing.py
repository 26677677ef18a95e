"""Legal moves, for Python."""

import numpy as np

from sfsim.compiled.decorators import entry_point
from sfsim.compiled.records import Array
from sfsim.engine.board.legal import MAX_MOVES, list_moves
from sfsim.engine.board.state import Board, Private, Public


def legal_moves(board: Board, public: Public, own: Private) -> list[int]:
    moves = np.empty(MAX_MOVES, np.int64)
    return list(moves[: _list_moves(board, public, own, moves)].tolist())


@entry_point("single games on a board")
def _list_moves(board: Board, public: Public, own: Private, moves: Array) -> int:
    return list_moves(board, public, own, moves)
