"""The compiled functions that Python calls. Nothing here checks its arguments."""

from sfsim.bots.cards.seats import ask
from sfsim.bots.chooser import Handle
from sfsim.compiled.decorators import entry_point
from sfsim.compiled.records import Array, Records
from sfsim.engine.cards.moves import COUNT_ONLY, PASS, Move, scan_moves
from sfsim.engine.cards.numbering import Numbering, mark_legal
from sfsim.engine.cards.state import OVER, Private, Public, Setup
from sfsim.games.cards.recording import Table, begin_game, play_move, record_draw, record_result
from sfsim.games.output import Output

_STEPPING = "single games of The Card Game"


@entry_point("The Card Game's rules")
def play_games(
    setup: Setup,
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
        begin_game(setup, table, seed, deals[game], game)
        while public.phase != OVER:
            move = ask(bots[seatings[game, public.seat]], table.state, table.seats)
            if with_draws:
                record_draw(table.state, move, game, output)
            play_move(setup, table, move, output)
        record_result(setup, table, seatings[game], output)


@entry_point(_STEPPING)
def start(setup: Setup, table: Table, seed: int, deal: int) -> None:
    begin_game(setup, table, seed, deal, 0)


@entry_point(_STEPPING)
def step(setup: Setup, table: Table, move: Move, output: Output) -> None:
    play_move(setup, table, move, output)


@entry_point(_STEPPING)
def finish(setup: Setup, table: Table, seating: Array, output: Output) -> None:
    record_result(setup, table, seating, output)


@entry_point(_STEPPING)
def list_moves(setup: Setup, table: Table, moves: Array) -> int:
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


@entry_point("masks of The Card Game's moves")
def fill_mask(
    setup: Setup, numbering: Numbering, public: Public, own: Private, mask: Array
) -> None:
    mark_legal(setup, numbering, public, own, mask)
