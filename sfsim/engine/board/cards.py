"""The card deck, the discards and the row."""

from sfsim.engine.bits import count_bits, lowest_bit
from sfsim.engine.board.layout import NONE, WILD
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.streams import shuffle
from sfsim.engine.vectors import WIDTH, by_card, store

MOST_FLUSHES = 1000


@kernel
def shuffle_discards_into_deck(state: Record) -> None:
    table, decks = state.table, state.decks
    size = 0
    for card in range(WILD + 1):
        for first in range(0, table.discards[card], WIDTH):
            store(decks.cards, size + first, card)  # the next kind overwrites the excess
        size += table.discards[card]
    store(table.face_down, 0, by_card(table.face_down) + by_card(table.discards))
    store(table.discards, 0, by_card(table.discards) * 0)
    table.deck_size, table.discard_size = size, 0
    shuffle(decks.card_stream, decks.cards, size)


@inline_kernel
def take_top_card(state: Record) -> int:
    """NONE if the deck and the discards are both empty."""
    table = state.table
    if table.deck_size == 0:
        if table.discard_size == 0:
            return NONE
        shuffle_discards_into_deck(state)
        table.reshuffles += 1
    table.deck_size -= 1
    return state.decks.cards[table.deck_size]


@inline_kernel
def give_card(state: Record, seat: int, card: int) -> None:
    state.holdings[seat].hand[card] += 1
    state.table.players[seat].hand_size += 1


@inline_kernel
def discard(table: Record, card: int, count: int) -> None:
    table.discards[card] += count
    table.discard_size += count


@inline_kernel
def pay(state: Record, seat: int, card: int, count: int) -> None:
    player = state.table.players[seat]
    state.holdings[seat].hand[card] -= count
    player.hand_size -= count
    known = min(player.known_cards[card], count)
    player.known_cards[card] -= known
    state.table.face_down[card] -= count - known
    discard(state.table, card, count)


@inline_kernel
def lift_from_row(table: Record, slot: int) -> int:
    card = table.row[slot]
    table.row[slot] = NONE
    table.row_slots[card] ^= 1 << slot
    table.row_gaps |= 1 << slot
    return card


@inline_kernel
def lay_in_row(table: Record, slot: int, card: int) -> None:
    table.row[slot] = card
    table.row_slots[card] |= 1 << slot
    table.row_gaps ^= 1 << slot
    table.face_down[card] -= 1


@inline_kernel
def settle_row(board: Record, state: Record) -> None:
    """Fill the gaps, and deal the row again while it shows too many wilds."""
    _fill_gaps(state)
    if _shows_too_many_wilds(board, state.table):
        _flush_row(board, state)


@inline_kernel
def _fill_gaps(state: Record) -> None:
    table = state.table
    while table.row_gaps and table.deck_size + table.discard_size:
        lay_in_row(table, lowest_bit(table.row_gaps), take_top_card(state))


@inline_kernel
def _shows_too_many_wilds(board: Record, table: Record) -> bool:
    return count_bits(table.row_slots[WILD]) >= board.flush_at_wilds > 0


@kernel
def _flush_row(board: Record, state: Record) -> None:
    table = state.table
    for _ in range(MOST_FLUSHES if _legal_row_is_possible(board, state) else 0):
        for slot in range(board.row_size):
            if table.row[slot] != NONE:
                discard(table, lift_from_row(table, slot), 1)
        _fill_gaps(state)
        if not _shows_too_many_wilds(board, table):
            return


@inline_kernel
def _legal_row_is_possible(board: Record, state: Record) -> bool:
    coloured = board.colours * board.cards_per_colour
    for seat in range(board.players):
        coloured -= state.table.players[seat].hand_size - state.holdings[seat].hand[WILD]
    return coloured > board.row_size - board.flush_at_wilds
