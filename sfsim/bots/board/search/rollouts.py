"""Playing games out with one bot, of any policy, in every seat, to see how a move ends."""

from sfsim.bots.board.search.sample_world import World, sample_world
from sfsim.bots.board.seats import Seats, ask, open_seats
from sfsim.bots.chooser import Handle
from sfsim.compiled.blocks import copy_into
from sfsim.compiled.decorators import entry_point, kernel
from sfsim.compiled.records import Array, Record
from sfsim.engine.board.play import apply_move
from sfsim.engine.board.scoring import Outcome, score_game
from sfsim.engine.board.state import OVER, Board, Private, Public, State

WIN_SHARE, MARGIN = range(2)  # the last axis of results


class Playout(Record, aligned=True):
    state: State
    seats: Seats
    outcome: Outcome


@entry_point("search")
def roll_out(
    board: Board,
    bot: Handle,
    public: Public,
    own: Private,
    world: World,
    playout: Playout,
    seed: int,
    first_world: int,
    moves: Array,
    results: Array,
) -> None:
    """Fill `results[world, move]`. Every move is tried in the same worlds, with the same luck."""
    for index in range(len(results)):
        sample_world(board, public, own, world, seed, first_world + index)
        for option in range(len(moves)):
            copy_into(playout.state, world.state)
            open_seats(board, playout.seats, seed, first_world + index)
            apply_move(board, playout.state, moves[option])
            play_out(board, bot, playout, own.seat, results[index, option])


@kernel
def play_out(board: Board, bot: Handle, playout: Playout, seat: int, result: Array) -> None:
    """Play the rest of the game, and note how it went for `seat`."""
    state, scores = playout.state, playout.outcome.scores
    while state.public.phase != OVER:
        apply_move(board, state, ask(bot, state, playout.seats))
    score_game(board, state, playout.outcome)
    best_rival = scores[1 if seat == 0 else 0].total
    for rival in range(board.players):
        best_rival = best_rival if rival == seat else max(best_rival, scores[rival].total)
    result[WIN_SHARE] = 1 / scores[seat].joint_winners if scores[seat].joint_winners else 0.0
    result[MARGIN] = scores[seat].total - best_rival
