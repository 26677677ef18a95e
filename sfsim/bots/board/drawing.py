"""Which card the `strategist` draws: what its lanes want, against the odds of a blind card."""

from sfsim.engine.board.layout import NONE, WILD
from sfsim.engine.board.legal import may_draw_blind, takeable_slots
from sfsim.engine.board.moves import DRAW_DECK, DRAW_ROW, move_of
from sfsim.engine.jit import Record, inline_kernel, kernel


@kernel
def best_card(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The best draw and its worth, or NONE if no card may be drawn."""
    board, weights, worth = brief.board, brief.weights, mind.outlook.card_worth
    _count_unseen(board, table, own, mind)
    blind = _value_cards(brief, own, mind)
    best, best_worth = NONE, 0.0
    if may_draw_blind(board, table):
        best, best_worth = DRAW_DECK, blind + weights.card_blind
    slots = takeable_slots(board, table)
    next_player = table.players[own.seat + 1 if own.seat + 1 < board.players else 0]
    forgone = weights.wild_forgone * blind * (board.face_up_wild_counts - 1)
    for slot in range(board.row_size):
        if (slots >> slot) & 1:
            card = table.row[slot]
            value = worth[card] + weights.card_denial * (next_player.known_cards[card] > 0)
            value -= forgone * (card == WILD)
            if best == NONE or value > best_worth:
                best, best_worth = move_of(DRAW_ROW, slot), value
    return best, best_worth


@inline_kernel
def _count_unseen(board: Record, table: Record, own: Record, mind: Record) -> None:
    """Count the cards that the next blind one could be."""
    unseen = mind.outlook.unseen
    if table.deck_size == 0:
        for card in range(len(unseen)):
            unseen[card] = table.discards[card]
        return
    for card in range(len(unseen)):
        unseen[card] = board.deck_counts[card] - table.discards[card] - own.hand[card]
    for seat in range(board.players):
        if seat != own.seat:
            for card in range(len(unseen)):
                unseen[card] -= table.players[seat].known_cards[card]
    for slot in range(board.row_size):
        unseen[max(table.row[slot], 0)] -= table.row[slot] != NONE


@inline_kernel
def _value_cards(brief: Record, own: Record, mind: Record) -> float:
    """Fill `card_worth` for cards in the row, and return the mean worth of a blind card."""
    weights, notes, outlook = brief.weights, mind.notes, mind.outlook
    colours, unseen = brief.board.colours, outlook.unseen
    total = unseen[WILD]
    for colour in range(colours):
        total += unseen[colour]
    per_card = 1 / max(1, total)
    blind = most_wanted = 0.0
    for colour in range(colours):
        short = notes.short[colour]
        wish = outlook.wish[colour] * (
            1.0 if own.hand[colour] < outlook.wish_until[colour] else 0.4
        )
        worth = (weights.card_needed + weights.card_needed_more * short) * (short > 0)
        worth += weights.card_wish * wish + weights.card_pile * min(notes.free[colour], 4)
        chance = unseen[colour] * per_card
        blind += chance * worth
        most_wanted = max(most_wanted, worth)
        outlook.card_worth[colour] = worth * (1 + weights.card_scarce * (1 - chance * colours))
    wild = weights.wild + weights.wild_best * most_wanted + weights.wild_hurry * outlook.hurry
    outlook.card_worth[WILD] = wild + weights.wild_ferry * (notes.short[WILD] > 0)
    return blind + unseen[WILD] * per_card * outlook.card_worth[WILD]
