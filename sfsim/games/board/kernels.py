"""The compiled functions that Python calls to play board games."""

from sfsim.bots.board.choose import choose_move
from sfsim.bots.board.plan import reset_minds
from sfsim.engine.board.layout import NONE, OVER
from sfsim.engine.board.setup import deal_game
from sfsim.engine.jit import Array, Record, entry_point, kernel
from sfsim.games.board.recording import log_and_apply, write_rows


@kernel
def _start(board: Record, state: Record, minds: Array, log: Record, seed: int, deal: int) -> None:
    deal_game(board, state, seed, deal)
    log.offer_count = 0
    reset_minds(board, minds, seed, deal)


@kernel
def _finish(
    board: Record,
    state: Record,
    minds: Array,
    log: Record,
    game: int,
    seating: Array,
    matrices: Array,
    used: Array,
) -> None:
    for seat in range(board.players):
        notes = minds[seat].notes
        log.blocked[seat] = notes.blocked if notes.started else NONE
    write_rows(board, state, log, game, seating, matrices, used)


@entry_point
def play_games(
    briefs: Array,
    state: Record,
    minds: Array,
    log: Record,
    seed: int,
    deals: Array,
    seatings: Array,
    matrices: Array,
    used: Array,
) -> None:
    board, table = briefs[0].board, state.table
    for game in range(len(deals)):
        _start(board, state, minds, log, seed, deals[game])
        while table.phase != OVER:
            seat = table.seat
            move = choose_move(
                briefs[seatings[game, seat]], table, state.holdings[seat], minds[seat]
            )
            log_and_apply(board, state, log, move)
        _finish(board, state, minds, log, game, seatings[game], matrices, used)


@entry_point
def start_game(
    board: Record, state: Record, minds: Array, log: Record, seed: int, deal: int
) -> None:
    _start(board, state, minds, log, seed, deal)


@entry_point
def decide(brief: Record, table: Record, own: Record, mind: Record) -> int:
    return choose_move(brief, table, own, mind)


@entry_point
def step(board: Record, state: Record, log: Record, move: int) -> None:
    log_and_apply(board, state, log, move)


@entry_point
def finish_game(
    board: Record,
    state: Record,
    minds: Array,
    log: Record,
    game: int,
    seating: Array,
    matrices: Array,
    used: Array,
) -> None:
    _finish(board, state, minds, log, game, seating, matrices, used)
