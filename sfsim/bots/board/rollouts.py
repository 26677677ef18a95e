"""Playing games out with one bot in every seat, to see how a move ends."""

from sfsim.bots.board.choose import choose_move
from sfsim.bots.board.imagining import imagine
from sfsim.bots.board.paying import best_way_to_claim
from sfsim.bots.board.plan import reset_minds
from sfsim.engine.board.layout import OUTCOME, OVER, STATE
from sfsim.engine.board.play import apply_move
from sfsim.engine.board.scoring import score_game
from sfsim.engine.jit import Array, Record, entry_point, kernel
from sfsim.engine.records import copy_into, whole_cache_lines
from sfsim.engine.streams import random_below

PLAYOUT = whole_cache_lines(("state", STATE), ("outcome", OUTCOME))

WIN_SHARE, MARGIN = range(2)  # the last axis of results


@entry_point
def draw_seed(mind: Record) -> int:
    return random_below(mind.notes.stream, 1 << 31) << 31 | random_below(mind.notes.stream, 1 << 31)


@entry_point
def way_to_claim(brief: Record, table: Record, own: Record, mind: Record, lane: int) -> int:
    return best_way_to_claim(brief, table, own, mind, lane)


@entry_point
def roll_out(
    brief: Record,
    table: Record,
    own: Record,
    space: tuple[Record, Record, Array],
    seed: int,
    first_world: int,
    moves: Array,
    results: Array,
) -> None:
    """Fill `results[world, move]`. Every move is tried in the same worlds, with the same luck."""
    world, playout, minds = space
    for index in range(len(results)):
        imagine(brief.board, table, own, world, seed, first_world + index)
        for option in range(len(moves)):
            copy_into(playout.state, world.state)
            reset_minds(brief.board, minds, seed, first_world + index)
            play_out(brief, playout, minds, moves[option], own.seat, results[index, option])


@kernel
def play_out(
    brief: Record, playout: Record, minds: Array, move: int, seat: int, result: Array
) -> None:
    """Play this move and the rest of the game, and note how it went for `seat`."""
    board, state, scores = brief.board, playout.state, playout.outcome.scores
    while True:
        apply_move(board, state, move)
        if state.table.phase == OVER:
            break
        move = next_move(brief, state, minds)
    score_game(board, state, playout.outcome)
    best_rival = scores[1 if seat == 0 else 0].total
    for rival in range(board.players):
        best_rival = best_rival if rival == seat else max(best_rival, scores[rival].total)
    result[WIN_SHARE] = 1 / scores[seat].joint_winners if scores[seat].joint_winners else 0.0
    result[MARGIN] = scores[seat].total - best_rival


@kernel
def next_move(brief: Record, state: Record, minds: Array) -> int:
    seat = state.table.seat
    return choose_move(brief, state.table, state.holdings[seat], minds[seat])
