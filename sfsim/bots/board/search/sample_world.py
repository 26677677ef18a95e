"""Sampling a whole game state from what one seat can see. The true state never comes here."""

from sfsim.bots.board.planning.paths import distance, measure_distances
from sfsim.bots.board.planning.prices import lay_out_prices
from sfsim.bots.board.planning.records import OUT_OF_REACH, Memory, PlanningBot
from sfsim.compiled.blocks import clear, copy_into
from sfsim.compiled.decorators import entry_point, inline_kernel, kernel
from sfsim.compiled.records import Float64s, Int8s, Int16s, Record, sized
from sfsim.editions.limits import MAX_PLAYERS, MAX_TICKETS
from sfsim.engine.board.setup import open_chance_streams
from sfsim.engine.board.state import (
    LEFT_THE_GAME,
    NONE,
    OPENING,
    WILD,
    Board,
    Private,
    Public,
    State,
)
from sfsim.engine.streams import random_below, random_fraction, shuffle

# By how much a ticket's log odds rise for each lane of its path that a rival has built, and, once
# that rival's cars are all spent, fall for each that it has not.
_PER_LANE_BUILT, _PER_LANE_LACKING = 1.0, 4.0
_LARGEST_LOG_ODDS = 30.0


class World(Record, aligned=True):
    state: State
    odds: Float64s = sized(MAX_PLAYERS, MAX_TICKETS)  # that a seat holds a ticket
    full_price: Float64s = sized(MAX_TICKETS)
    pool: Int16s = sized(MAX_TICKETS)  # the tickets not yet accounted for
    pool_size: int
    is_seen: Int8s = sized(MAX_TICKETS)


@entry_point("search")
def infer_tickets(bot: PlanningBot, public: Public, memory: Memory, world: World) -> None:
    """Fill `odds` from the lanes that each seat has claimed. `memory` is scratch space."""
    board = bot.board
    clear(world.state.public)
    _measure(bot, world.state.public, 0, memory)
    for number in range(board.ticket_count):
        world.full_price[number] = _price(bot, memory, number)
    lanes_per_price = bot.cars_per_price * bot.turns_per_claimed_car
    for seat in range(board.players):
        _measure(bot, public, seat, memory)
        spent = 1 - public.players[seat].cars / board.cars
        for number in range(board.ticket_count):
            lacking = _price(bot, memory, number) * lanes_per_price
            built = max(0.0, world.full_price[number] * lanes_per_price - lacking)
            evidence = _PER_LANE_BUILT * built - _PER_LANE_LACKING * spent * lacking
            evidence = min(max(evidence, -_LARGEST_LOG_ODDS), _LARGEST_LOG_ODDS)
            # Dear tickets are kept more often. A power, not exp, which differs between systems.
            world.odds[seat, number] = (1 + board.tickets[number].points) * (
                1 + evidence / 64
            ) ** 64


@kernel
def _measure(bot: PlanningBot, public: Public, seat: int, memory: Memory) -> None:
    clear(memory.notes)
    clear(memory.outlook)
    lay_out_prices(bot, public, seat, memory)
    measure_distances(bot, memory)


@inline_kernel
def _price(bot: PlanningBot, memory: Memory, number: int) -> int:
    ticket = bot.board.tickets[number]
    return min(distance(bot, memory, ticket.start, ticket.end), OUT_OF_REACH)


@kernel
def sample_world(
    board: Board, public: Public, own: Private, world: World, seed: int, draw: int
) -> None:
    """Make `world.state` one of the states that would look like this to the seat."""
    state = world.state
    copy_into(state.public, public)
    for seat in range(board.players):
        clear(state.private[seat])
        state.private[seat].seat = seat
    copy_into(state.private[own.seat], own)
    open_chance_streams(state.decks, seed, draw)
    _sample_cards(board, public, own, state)
    _sample_tickets(board, public, own, world)


@inline_kernel
def _sample_cards(board: Board, public: Public, own: Private, state: State) -> None:
    cards, size = state.decks.cards, 0
    for card in range(WILD + 1):
        secret = own.hand[card] - public.players[own.seat].known_cards[card]
        for _ in range(public.face_down[card] - secret):
            cards[size] = card
            size += 1
    shuffle(state.decks.card_stream, cards, size)
    for seat in range(board.players):
        if seat != own.seat:
            hand, unknown = state.private[seat].hand, public.players[seat].hand_size
            for card in range(WILD + 1):
                hand[card] = public.players[seat].known_cards[card]
                unknown -= hand[card]
            for _ in range(unknown):
                size -= 1
                hand[cards[size]] += 1


@inline_kernel
def _sample_tickets(board: Board, public: Public, own: Private, world: World) -> None:
    state = world.state
    deck, stream = state.decks.tickets, state.decks.ticket_stream
    for place in range(public.tickets_drawn, public.tickets_drawn + public.tickets_left):
        deck[place % MAX_TICKETS] = NONE
    _pool_unseen_tickets(board, public, own, world)
    for seat in range(board.players):
        if seat != own.seat:
            for index in range(public.players[seat].ticket_count):
                state.private[seat].tickets[index] = _take(world, _likely_ticket(world, seat))
    for seat in range(own.seat + 1, board.players if public.phase == OPENING else 0):
        state.private[seat].offer_size = board.opening_tickets + board.seat_tickets[seat]
        for index in range(state.private[seat].offer_size):
            state.private[seat].offer[index] = _take(world, random_below(stream, world.pool_size))
    for place in range(public.tickets_drawn, public.tickets_drawn + public.tickets_left):
        if deck[place % MAX_TICKETS] == NONE:
            deck[place % MAX_TICKETS] = _take(world, random_below(stream, world.pool_size))


@inline_kernel
def _pool_unseen_tickets(board: Board, public: Public, own: Private, world: World) -> None:
    """The seat's own rejects go back where it knows them to be."""
    for number in range(board.ticket_count):
        rejected = own.rejected[number]
        world.is_seen[number] = rejected == LEFT_THE_GAME or rejected > public.tickets_drawn
        if rejected > public.tickets_drawn:
            world.state.decks.tickets[(rejected - 1) % MAX_TICKETS] = number
    for index in range(public.players[own.seat].ticket_count):
        world.is_seen[own.tickets[index]] = 1
    for index in range(own.offer_size):
        world.is_seen[own.offer[index]] = 1
    world.pool_size = 0
    for number in range(board.ticket_count):
        world.pool[world.pool_size] = number
        world.pool_size += 1 - world.is_seen[number]


@inline_kernel
def _likely_ticket(world: World, seat: int) -> int:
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
def _take(world: World, place: int) -> int:
    ticket = world.pool[place]
    world.pool_size -= 1
    world.pool[place] = world.pool[world.pool_size]
    return ticket
