"""Dealing a game and placing its souvenir stacks."""

from sfsim.editions.limits import MAX_LENGTH
from sfsim.engine.board.cards import (
    give_card,
    settle_row,
    shuffle_discards_into_deck,
    take_top_card,
)
from sfsim.engine.board.layout import NONE, OPENING
from sfsim.engine.board.tickets import offer_tickets
from sfsim.engine.jit import Array, Record, inline_kernel, kernel
from sfsim.engine.records import clear_head
from sfsim.engine.streams import (
    CARD_STREAM,
    PLACEMENT_STREAM,
    TICKET_STREAM,
    open_stream,
    random_below,
    shuffle,
)
from sfsim.engine.vectors import WIDTH, by_card, load, store, total


@kernel
def deal_game(board: Record, state: Record, seed: int, deal: int) -> None:
    lay_table(board, state, seed, deal)
    deal_cards(board, state, 0, state.holdings[0].hand)  # which is still empty
    deal_tickets(board, state)


@inline_kernel
def lay_table(board: Record, state: Record, seed: int, deal: int) -> None:
    clear_head(state.table)
    open_chance_streams(state.decks, seed, deal)
    state.table.phase, state.table.trigger_seat = OPENING, NONE
    _seat_players(board, state)
    for location in range(board.location_count):
        if board.is_site[location]:
            put_stack(state.table, location, board.stack_size)


@inline_kernel
def open_chance_streams(decks: Record, seed: int, deal: int) -> None:
    open_stream(decks.card_stream, seed, deal, CARD_STREAM)
    open_stream(decks.ticket_stream, seed, deal, TICKET_STREAM)
    open_stream(decks.placement_stream, seed, deal, PLACEMENT_STREAM)


@inline_kernel
def _seat_players(board: Record, state: Record) -> None:
    for seat in range(board.players):
        own = state.holdings[seat]
        clear_head(own)
        own.seat = seat
        for first in range(0, board.ticket_count, WIDTH):
            store(own.rejected, first, 0)
        player = state.table.players[seat]
        player.cars = board.cars
        store(player.open_lanes, 0, load(board.no_longer_than[MAX_LENGTH], 0))
        for first in range(0, board.location_count, WIDTH):
            store(player.network, first, load(board.numbers, first))
    store(state.table.last_lanes, 0, load(board.single_lanes, 0))


@inline_kernel
def deal_cards(board: Record, state: Record, favoured: int, picked: Array) -> None:
    """Deal the hands and the row. One seat's hand may begin with cards `picked` for it."""
    table = state.table
    store(table.discards, 0, by_card(board.deck_counts) - by_card(picked))
    store(table.face_down, 0, by_card(picked))
    store(state.holdings[favoured].hand, 0, by_card(picked))
    table.players[favoured].hand_size = total(by_card(picked))
    shuffle_discards_into_deck(state)
    # Extra cards go out last, so that a variant with them deals the same ordinary hands.
    for extras in range(2):
        for seat in range(board.players):
            size = board.starting_hand + extras * board.seat_cards[seat]
            for _ in range(table.players[seat].hand_size, size):
                give_card(state, seat, take_top_card(state))
    table.row_gaps = (1 << board.row_size) - 1
    for slot in range(len(table.row)):
        table.row[slot] = NONE
    settle_row(board, state)


@inline_kernel
def deal_tickets(board: Record, state: Record) -> None:
    for first in range(0, board.ticket_count, WIDTH):
        store(state.decks.tickets, first, load(board.numbers, first))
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
