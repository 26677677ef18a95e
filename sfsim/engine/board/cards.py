"""The card deck, the discards and the row."""

from sfsim.engine.board.layout import NONE, WILD
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.streams import shuffle

MOST_FLUSHES = 1000


@kernel
def shuffle_discards_into_deck(state: Record) -> None:
    table, decks = state.table, state.decks
    size = 0
    for card in range(WILD + 1):
        for _ in range(table.discards[card]):
            decks.cards[size] = card
            size += 1
        table.discards[card] = 0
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
    player.known_cards[card] = max(0, player.known_cards[card] - count)
    discard(state.table, card, count)


@kernel
def settle_row(board: Record, state: Record) -> None:
    """Fill the gaps, and deal the row again while it shows too many wilds."""
    row = state.table.row
    for flushes in range(MOST_FLUSHES + 1):
        wilds = 0
        for slot in range(board.row_size):
            if row[slot] == NONE:
                row[slot] = take_top_card(state)
            wilds += row[slot] == WILD
        if wilds < board.flush_at_wilds or board.flush_at_wilds == 0:
            return
        if flushes == MOST_FLUSHES or not _legal_row_is_possible(board, state):
            return
        for slot in range(board.row_size):
            if row[slot] != NONE:
                discard(state.table, row[slot], 1)
                row[slot] = NONE


@inline_kernel
def _legal_row_is_possible(board: Record, state: Record) -> bool:
    coloured = board.colours * board.cards_per_colour
    for seat in range(board.players):
        coloured -= state.table.players[seat].hand_size - state.holdings[seat].hand[WILD]
    return coloured > board.row_size - board.flush_at_wilds
