"""The compiled functions that Python calls. Nothing here checks its arguments."""

from sfsim.bots.cards.choose import choose_move
from sfsim.engine.cards.moves import COUNT_ONLY, PASS, Move, scan_moves
from sfsim.engine.cards.state import OVER
from sfsim.engine.jit import Array, Record, entry_point, inline_kernel
from sfsim.games.cards.recording import Output, begin_game, play_move, record_result


@entry_point
def play_games(
    setup: Record,
    table: Record,
    bots: Array,
    seed: int,
    deals: Array,
    seatings: Array,
    output: Output,
) -> None:
    public = table.state.public
    for game in range(len(deals)):
        begin_game(setup, table, seed, deals[game], game)
        while public.phase != OVER:
            move = _ask(setup, table, bots[seatings[game, public.seat]])
            play_move(setup, table, move, output)
        record_result(setup, table, seatings[game], output)


@entry_point
def start(setup: Record, table: Record, seed: int, deal: int) -> None:
    begin_game(setup, table, seed, deal, 0)


@entry_point
def choose(setup: Record, table: Record, bot: Record) -> Move:
    return _ask(setup, table, bot)


@entry_point
def step(setup: Record, table: Record, move: Move, output: Output) -> None:
    play_move(setup, table, move, output)


@entry_point
def finish(setup: Record, table: Record, seating: Array, output: Output) -> None:
    record_result(setup, table, seating, output)


@entry_point
def list_moves(setup: Record, table: Record, moves: Array) -> int:
    """Write a legal move in each row, as far as they fit, and return how many there are."""
    public, count = table.state.public, 0
    own = table.state.private[public.seat]
    for kind in range(PASS + 1):
        for number in range(scan_moves(setup, public, own, kind, COUNT_ONLY)[0]):
            if count < len(moves):
                move = scan_moves(setup, public, own, kind, number)[1]
                for field in range(len(move)):
                    moves[count, field] = move[field]
            count += 1
    return count


@inline_kernel
def _ask(setup: Record, table: Record, bot: Record) -> Move:
    """A bot gets the public record and its own, and so cannot see a deck or a rival's cards."""
    public = table.state.public
    seat = public.seat
    return choose_move(setup, public, table.state.private[seat], table.memories[seat], bot)
