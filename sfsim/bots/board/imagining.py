"""Sampling a whole game state from what one seat can see. The true state never comes here."""

import numpy as np

from sfsim.bots.board.layout import OUT_OF_REACH
from sfsim.bots.board.paths import distance, measure_distances
from sfsim.bots.board.prices import lay_out_prices
from sfsim.editions.limits import MAX_PLAYERS, MAX_TICKETS
from sfsim.engine.board.layout import LEFT_THE_GAME, NONE, OPENING, STATE, WILD
from sfsim.engine.board.setup import open_chance_streams
from sfsim.engine.jit import Record, entry_point, inline_kernel, kernel
from sfsim.engine.records import clear, copy_into, whole_cache_lines
from sfsim.engine.streams import random_below, random_fraction, shuffle

WORLD = whole_cache_lines(
    ("state", STATE),
    ("odds", np.float64, (MAX_PLAYERS, MAX_TICKETS)),  # that a seat holds a ticket
    ("full_price", np.float64, (MAX_TICKETS,)),
    ("pool", np.int16, (MAX_TICKETS,)),  # the tickets not yet accounted for
    ("pool_size", np.int64),
    ("is_seen", np.int8, (MAX_TICKETS,)),
)

# By how much a ticket's log odds rise for each lane of its path that a rival has built, and, once
# that rival's cars are all spent, fall for each that it has not.
_PER_LANE_BUILT, _PER_LANE_LACKING = 1.0, 4.0
_LARGEST_LOG_ODDS = 30.0


@entry_point
def infer_tickets(brief: Record, table: Record, mind: Record, world: Record) -> None:
    """Fill `odds` from the lanes that each seat has claimed. `mind` is scratch space."""
    board = brief.board
    clear(world.state.table)
    _measure(brief, world.state.table, 0, mind)
    for number in range(board.ticket_count):
        world.full_price[number] = _price(brief, mind, number)
    lanes_per_price = brief.cars_per_price * brief.turns_per_claimed_car
    for seat in range(board.players):
        _measure(brief, table, seat, mind)
        spent = 1 - table.players[seat].cars / board.cars
        for number in range(board.ticket_count):
            lacking = _price(brief, mind, number) * lanes_per_price
            built = max(0.0, world.full_price[number] * lanes_per_price - lacking)
            evidence = _PER_LANE_BUILT * built - _PER_LANE_LACKING * spent * lacking
            evidence = min(max(evidence, -_LARGEST_LOG_ODDS), _LARGEST_LOG_ODDS)
            # Dear tickets are kept more often. A power, not exp, which differs between systems.
            world.odds[seat, number] = (1 + board.tickets[number].points) * (
                1 + evidence / 64
            ) ** 64


@kernel
def _measure(brief: Record, table: Record, seat: int, mind: Record) -> None:
    clear(mind.notes)
    clear(mind.outlook)
    lay_out_prices(brief, table, seat, mind)
    measure_distances(brief, mind)


@inline_kernel
def _price(brief: Record, mind: Record, number: int) -> int:
    ticket = brief.board.tickets[number]
    return min(distance(brief, mind, ticket.start, ticket.end), OUT_OF_REACH)


@kernel
def imagine(board: Record, table: Record, own: Record, world: Record, seed: int, draw: int) -> None:
    """Make `world.state` one of the states that would look like this to the seat."""
    state = world.state
    copy_into(state.table, table)
    for seat in range(board.players):
        clear(state.holdings[seat])
        state.holdings[seat].seat = seat
    copy_into(state.holdings[own.seat], own)
    open_chance_streams(state.decks, seed, draw)
    _imagine_cards(board, table, own, state)
    _imagine_tickets(board, table, own, world)


@inline_kernel
def _imagine_cards(board: Record, table: Record, own: Record, state: Record) -> None:
    cards, size = state.decks.cards, 0
    for card in range(WILD + 1):
        secret = own.hand[card] - table.players[own.seat].known_cards[card]
        for _ in range(table.face_down[card] - secret):
            cards[size] = card
            size += 1
    shuffle(state.decks.card_stream, cards, size)
    for seat in range(board.players):
        if seat != own.seat:
            hand, unknown = state.holdings[seat].hand, table.players[seat].hand_size
            for card in range(WILD + 1):
                hand[card] = table.players[seat].known_cards[card]
                unknown -= hand[card]
            for _ in range(unknown):
                size -= 1
                hand[cards[size]] += 1


@inline_kernel
def _imagine_tickets(board: Record, table: Record, own: Record, world: Record) -> None:
    state = world.state
    deck, stream = state.decks.tickets, state.decks.ticket_stream
    for place in range(table.tickets_drawn, table.tickets_drawn + table.tickets_left):
        deck[place % MAX_TICKETS] = NONE
    _pool_unseen_tickets(board, table, own, world)
    for seat in range(board.players):
        if seat != own.seat:
            for index in range(table.players[seat].ticket_count):
                state.holdings[seat].tickets[index] = _take(world, _likely_ticket(world, seat))
    for seat in range(own.seat + 1, board.players if table.phase == OPENING else 0):
        state.holdings[seat].offer_size = board.opening_tickets
        for index in range(board.opening_tickets):
            state.holdings[seat].offer[index] = _take(world, random_below(stream, world.pool_size))
    for place in range(table.tickets_drawn, table.tickets_drawn + table.tickets_left):
        if deck[place % MAX_TICKETS] == NONE:
            deck[place % MAX_TICKETS] = _take(world, random_below(stream, world.pool_size))


@inline_kernel
def _pool_unseen_tickets(board: Record, table: Record, own: Record, world: Record) -> None:
    """The seat's own rejects go back where it knows them to be."""
    for number in range(board.ticket_count):
        rejected = own.rejected[number]
        world.is_seen[number] = rejected == LEFT_THE_GAME or rejected > table.tickets_drawn
        if rejected > table.tickets_drawn:
            world.state.decks.tickets[(rejected - 1) % MAX_TICKETS] = number
    for index in range(table.players[own.seat].ticket_count):
        world.is_seen[own.tickets[index]] = 1
    for index in range(own.offer_size):
        world.is_seen[own.offer[index]] = 1
    world.pool_size = 0
    for number in range(board.ticket_count):
        world.pool[world.pool_size] = number
        world.pool_size += 1 - world.is_seen[number]


@inline_kernel
def _likely_ticket(world: Record, seat: int) -> int:
    """A place in the pool, drawn by the odds."""
    odds = 0.0
    for place in range(world.pool_size):
        odds += world.odds[seat, world.pool[place]]
    odds *= random_fraction(world.state.decks.ticket_stream)
    place = 0
    while place + 1 < world.pool_size and odds >= world.odds[seat, world.pool[place]]:
        odds -= world.odds[seat, world.pool[place]]
        place += 1
    return place


@inline_kernel
def _take(world: Record, place: int) -> int:
    ticket = world.pool[place]
    world.pool_size -= 1
    world.pool[place] = world.pool[world.pool_size]
    return ticket
