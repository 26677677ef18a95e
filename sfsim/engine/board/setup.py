"""Dealing a game and placing its souvenir stacks."""

from sfsim.editions.limits import MAX_LENGTH
from sfsim.engine.board.cards import (
    discard,
    give_card,
    settle_row,
    shuffle_discards_into_deck,
    take_top_card,
)
from sfsim.engine.board.layout import NONE, OPENING, WILD
from sfsim.engine.board.tickets import offer_tickets
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.records import clear
from sfsim.engine.streams import (
    CARD_STREAM,
    PLACEMENT_STREAM,
    TICKET_STREAM,
    open_stream,
    random_below,
    shuffle,
)


@kernel
def deal_game(board: Record, state: Record, seed: int, deal: int) -> None:
    clear(state)
    open_stream(state.decks.card_stream, seed, deal, CARD_STREAM)
    open_stream(state.decks.ticket_stream, seed, deal, TICKET_STREAM)
    open_stream(state.decks.placement_stream, seed, deal, PLACEMENT_STREAM)
    table = state.table
    table.phase, table.trigger_seat = OPENING, NONE
    _seat_players(board, state)
    _deal_cards(board, state)
    for location in range(board.location_count):
        if board.is_site[location]:
            put_stack(table, location, board.stack_size)
    _deal_tickets(board, state)


@inline_kernel
def _seat_players(board: Record, state: Record) -> None:
    for seat in range(board.players):
        state.holdings[seat].seat = seat
        player = state.table.players[seat]
        player.cars = board.cars
        for word in range(board.lane_words):
            player.open_lanes[word] = board.no_longer_than[MAX_LENGTH, word]
        for location in range(len(player.network)):
            player.network[location] = location


@inline_kernel
def _deal_cards(board: Record, state: Record) -> None:
    table = state.table
    for card in range(WILD + 1):
        discard(table, card, board.deck_counts[card])
    shuffle_discards_into_deck(state)
    # Extra cards go out last, so that a variant with them deals the same ordinary hands.
    for extras in range(2):
        for seat in range(board.players):
            for _ in range(board.seat_cards[seat] if extras else board.starting_hand):
                give_card(state, seat, take_top_card(state))
    for slot in range(len(table.row)):
        table.row[slot] = NONE
    settle_row(board, state)


@inline_kernel
def _deal_tickets(board: Record, state: Record) -> None:
    for ticket in range(board.ticket_count):
        state.decks.tickets[ticket] = ticket
    shuffle(state.decks.ticket_stream, state.decks.tickets, board.ticket_count)
    state.table.tickets_left = board.ticket_count
    for seat in range(board.players):
        offer_tickets(state, seat, board.opening_tickets)


@inline_kernel
def put_stack(table: Record, location: int, tokens: int) -> None:
    table.stacks[table.stack_count] = location
    table.stack_count += 1
    table.has_stack[location] = 1
    table.tokens[location] = tokens


@kernel
def random_free_location(board: Record, table: Record, stream: Record) -> int:
    while True:
        location = random_below(stream, board.location_count)
        if not table.has_stack[location]:
            return location
