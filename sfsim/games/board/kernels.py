"""The compiled functions that Python calls to play board games. Nothing here checks a move."""

from sfsim.bots.board.seats import ask
from sfsim.bots.chooser import Handle
from sfsim.compiled.decorators import entry_point
from sfsim.compiled.records import Array, Records
from sfsim.engine.board.numbering import Numbering, mark_legal
from sfsim.engine.board.state import OVER, Board, Private, Public
from sfsim.games.board.recording import Table, begin_game, play_move, record_draw, record_result
from sfsim.games.output import Output

_STEPPING = "single games on a board"


@entry_point("the board games' rules")
def play_games(
    board: Board,
    table: Table,
    bots: Records[Handle],
    seed: int,
    deals: Array,
    seatings: Array,
    with_draws: bool,
    output: Output,
) -> None:
    public = table.state.public
    for game in range(len(deals)):
        begin_game(board, table, seed, deals[game])
        while public.phase != OVER:
            move = ask(bots[seatings[game, public.seat]], table.state, table.seats)
            if with_draws:
                record_draw(table.state, move, game, output)
            play_move(board, table, move)
        record_result(board, table, game, seatings[game], output)


@entry_point(_STEPPING)
def start(board: Board, table: Table, seed: int, deal: int) -> None:
    begin_game(board, table, seed, deal)


@entry_point(_STEPPING)
def step(board: Board, table: Table, move: int) -> None:
    play_move(board, table, move)


@entry_point(_STEPPING)
def finish(board: Board, table: Table, seating: Array, output: Output) -> None:
    record_result(board, table, 0, seating, output)


@entry_point("masks of board moves")
def fill_mask(
    board: Board, numbering: Numbering, public: Public, own: Private, scratch: Array, mask: Array
) -> None:
    mark_legal(board, numbering, public, own, scratch, mask)
