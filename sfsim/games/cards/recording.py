"""Playing a move while writing what it adds to the tables. Rows follow the order in columns.py."""

from typing import NamedTuple

import numpy as np

from sfsim.bots.cards.choose import MEMORY, start_memory
from sfsim.editions import limits
from sfsim.engine.bits import lowest_bit
from sfsim.engine.cards.allotment import allot
from sfsim.engine.cards.dealing import deal_game
from sfsim.engine.cards.moves import KEEP, SUIT, Move
from sfsim.engine.cards.railyards import find_victim
from sfsim.engine.cards.state import NOBODY, OVER, STATE
from sfsim.engine.cards.tallies import colours_in, count_of, first_colour, total
from sfsim.engine.cards.turns import apply_move
from sfsim.engine.jit import Array, Record, inline_kernel, kernel, widen
from sfsim.engine.records import clear, record_type
from sfsim.games.cards.columns import TABLES
from sfsim.games.interface import MISSING

GAMES, PLAYERS, TICKETS, ROBBERIES, CITIES = range(5)

_COMPLETED = [column.name for column in TABLES["tickets"]].index("completed")

LOG = record_type(
    ("game", np.int64),
    ("halfway_round", np.int64),  # halfway is this round's first turn with at most
    ("halfway_deck", np.int64),  # this many cards in the deck
    ("halfway_points", np.int64, limits.MAX_PLAYERS),
    ("robberies", np.int64, limits.MAX_PLAYERS),
    ("robbed", np.int64, limits.MAX_PLAYERS),
    ("kept_at", np.int64, limits.MAX_CARD_TICKETS),  # the row in which each ticket was last kept
)

# All that one game in progress needs.
TABLE = record_type(("state", STATE), ("memories", MEMORY, limits.MAX_PLAYERS), ("log", LOG))

_PASSED = 1 << 30


class Output(NamedTuple):
    """The two parts of a `RowBuffers`. Rows past the end of a matrix are only counted."""

    matrices: Array
    used: Array


@kernel
def begin_game(setup: Record, table: Record, seed: int, deal: int, game: int) -> None:
    clear(table)
    deal_game(setup, table.state, seed, deal)
    for seat in range(setup.players):
        start_memory(table.memories[seat], seed, deal, seat)
    log = table.log
    log.game, log.halfway_round = game, setup.rounds // 2 + 1
    log.halfway_deck = table.state.public.deck_size // 2 if setup.rounds % 2 else _PASSED


@inline_kernel
def play_move(setup: Record, table: Record, move: Move, output: Output) -> None:
    public, log = table.state.public, table.log
    if move.kind == KEEP:
        _record_offer(table, move.choice, output)
    elif move.kind == SUIT and count_of(public.rows, first_colour(move.cards)):
        _record_robbery(setup, table, move, output)
    round_before = public.round
    apply_move(setup, table.state, move)
    if public.phase == OVER or public.round > round_before:
        _record_completions(setup, table, output)
    if public.round >= log.halfway_round and (
        public.deck_size <= log.halfway_deck or public.round > log.halfway_round
    ):
        _record_halfway(setup, table)


@kernel
def record_result(setup: Record, table: Record, seating: Array, output: Output) -> None:
    public, log = table.state.public, table.log
    if log.halfway_round != _PASSED:  # it stalled before that
        for seat in range(setup.players):
            log.halfway_points[seat] = public.seats[seat].ticket_points
    trigger = MISSING if public.trigger_seat == NOBODY else public.trigger_seat + 1
    row = (log.game, public.turn, public.stalled, trigger, public.inexact)
    _add_row(output, GAMES, row)
    for seat in range(setup.players):
        _record_player(table, seat, seating[seat], output)
        player = public.seats[seat]
        for city in range(setup.city_count):
            tickets, points = (
                widen(player.city_tickets[city]),
                widen(player.city_awards[city]),
            )
            if points != NOBODY:
                award = (log.game, seat + 1, setup.city_locations[city], tickets, points)
                _add_row(output, CITIES, award)


@inline_kernel
def _add_row(output: Output, table: int, values: tuple[int, ...]) -> None:
    matrix, row = output.matrices[table], output.used[table]
    output.used[table] += 1
    if row < matrix.shape[1]:
        for column in range(len(values)):
            matrix[column, row] = values[column]


@inline_kernel
def _record_player(table: Record, seat: int, bot: int, output: Output) -> None:
    player, log = table.state.public.seats[seat], table.log
    row = (
        *(log.game, seat + 1, bot, player.score),
        *(0, player.ticket_points, 0, player.score - player.ticket_points),
        *(player.tickets_completed, player.tickets_failed, 0, 0, player.winners),
        *(log.halfway_points[seat], log.robbed[seat], log.robberies[seat], player.cities_won),
    )
    _add_row(output, PLAYERS, row)


@kernel
def _record_offer(table: Record, kept: int, output: Output) -> None:
    public = table.state.public
    own = table.state.private[public.seat]
    for place in range(own.offer_size):
        ticket = widen(own.offer[place])
        table.log.kept_at[ticket] = output.used[TICKETS]
        row = (table.log.game, public.seat + 1, ticket, public.turn, kept >> place & 1, 0)
        _add_row(output, TICKETS, row)


@kernel
def _record_robbery(setup: Record, table: Record, move: Move, output: Output) -> None:
    public, log = table.state.public, table.log
    colour = first_colour(move.cards)
    victim = find_victim(setup, public, colours_in(move.cards))
    log.robberies[public.seat] += 1
    log.robbed[victim] += 1
    played, lost = total(move.cards + move.wilds), count_of(public.rows, colour)
    row = (log.game, public.seat + 1, public.turn, victim + 1, colour, played, lost)
    _add_row(output, ROBBERIES, row)


@kernel
def _record_completions(setup: Record, table: Record, output: Output) -> None:
    for seat in range(setup.players):
        completed = table.state.public.seats[seat].just_completed
        while completed:
            row = table.log.kept_at[lowest_bit(completed)]
            completed &= completed - 1
            if row < output.matrices[TICKETS].shape[1]:
                output.matrices[TICKETS][_COMPLETED, row] = 1


@kernel
def _record_halfway(setup: Record, table: Record) -> None:
    state, log = table.state, table.log
    log.halfway_round = _PASSED
    for seat in range(setup.players):
        own, points = state.private[seat], state.public.seats[seat].ticket_points
        payable = allot(setup, state.search, own.tickets, own.stack, own.stack_wilds)[0]
        while payable and state.public.phase != OVER:
            points += setup.tickets[lowest_bit(payable)].points
            payable &= payable - 1
        log.halfway_points[seat] = points
