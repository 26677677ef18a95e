"""Which card the `strategist` draws: what its lanes want, against the odds of a blind card."""

from sfsim.bots.board.layout import NEVER
from sfsim.bots.board.paying import spare_cards
from sfsim.engine.bits import lowest_bit
from sfsim.engine.board.layout import NONE, WILD
from sfsim.engine.board.legal import may_draw_blind, takeable_slots
from sfsim.engine.board.moves import DRAW_DECK, DRAW_ROW, move_of
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import Vector, by_card, largest, to_bits, total, where

LARGEST_USEFUL_PILE = 4


@kernel
def best_card(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The best draw and its worth, or NONE if no card may be drawn."""
    board, weights, cards = brief.board, brief.weights, by_card(brief.board.numbers)
    worth, unseen = _value_cards(brief, own, mind), _unseen_cards(table, own)
    chance = unseen * (1 / max(1, total(unseen)))
    blind = total(chance * worth)
    forgone = weights.wild_forgone * blind * (board.face_up_wild_counts - 1)
    scarcity = weights.card_scarce * (1 - chance * board.colours)
    worth = where(cards == WILD, worth - forgone, worth * (1 + scarcity))
    next_player = table.players[own.seat + 1 if own.seat + 1 < board.players else 0]
    worth += weights.card_denial * (by_card(next_player.known_cards) > 0)
    showing = by_card(table.row_slots) & takeable_slots(board, table)
    worth += weights.card_pair * ((showing & (showing - 1)) > 0)
    worth = where(showing > 0, worth, NEVER)
    best = largest(worth)
    if may_draw_blind(board, table) and blind + weights.card_blind >= best:
        return DRAW_DECK, blind + weights.card_blind
    kinds = to_bits((worth == best) & (showing > 0))
    if kinds == 0:
        return NONE, 0.0
    return move_of(DRAW_ROW, lowest_bit(table.row_slots[lowest_bit(kinds)])), best


@inline_kernel
def _unseen_cards(table: Record, own: Record) -> Vector:
    """The cards that the next blind one could be."""
    if table.deck_size == 0:
        return by_card(table.discards)
    secret = by_card(own.hand) - by_card(table.players[own.seat].known_cards)
    return by_card(table.face_down) - secret


@inline_kernel
def _value_cards(brief: Record, own: Record, mind: Record) -> Vector:
    weights, cards = brief.weights, by_card(brief.board.numbers)
    spare = spare_cards(own, mind.notes)
    worth = (spare < 0) * (weights.card_needed - weights.card_needed_more * spare)
    has_grown = by_card(own.hand) > by_card(mind.outlook.held)
    worth += where(has_grown, weights.card_wish_again, weights.card_wish) * by_card(
        mind.outlook.wish
    )
    worth += weights.card_pile * min(max(spare, 0), LARGEST_USEFUL_PILE)
    worth = (cards < brief.board.colours) * worth
    wild = weights.wild + weights.wild_best * largest(worth)
    wild += weights.wild_hurry * mind.outlook.hurry - weights.wild_held * own.hand[WILD]
    wild += weights.wild_ferry * (own.hand[WILD] < mind.notes.needs[WILD])
    return where(cards == WILD, wild, worth)
