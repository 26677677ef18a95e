"""Choosing and pricing a deck by play.

On a small board one point can carry a ticket from too weak to too strong, and a long ticket whose
routes score well is fair only at a short one's value. So more tickets are played than are needed,
and the deck takes those that are fair at values in a believable order.
"""

from collections import Counter
from collections.abc import Sequence

from sfsim.editions.model import Edition
from sfsim.lab.deck.drafting import Drafter
from sfsim.lab.tuning.ticket_search import Pricing, price
from sfsim.lab.tuning.ticket_worth import Worth

_MOST_DECKS, _ROUNDS_FOR_A_DECK, _CORRECTIONS = 8, 2, 1
_FOR_A_LOSS = 20  # so a ticket at the edge of fair is as bad as one between neighbours
_FOR_AN_EXCHANGE = 2
_IN_ANOTHER_DECK = 0.4  # of the tolerance: how far other company moves a ticket's miss


def price_deck(offered: Edition, count: int, drafter: Drafter, pricing: Pricing) -> Edition:
    """`count` of the `offered` tickets, with their values."""
    has_spares = count < len(offered.tickets)
    worth = pricing.first(offered, in_order=not has_spares)
    if has_spares:
        worth = _choose(worth, offered, count, drafter, pricing)
    return pricing.settle(worth, _CORRECTIONS).deck


def _choose(
    known: Worth, offered: Edition, count: int, drafter: Drafter, pricing: Pricing
) -> Worth:
    """A bot that has learnt all the offered tickets plays every deck of them as it is."""
    played: list[Worth] = []
    most = _MOST_DECKS * _ROUNDS_FOR_A_DECK
    with pricing.stage(f"Choosing {count} of them", offered, most) as trials:
        for _ in range(_MOST_DECKS):
            worth = _next_deck(known, played, drafter)
            if any(worth.deck == past.deck for past in played):
                break
            played.append(price(worth, trials, pricing.counts, _ROUNDS_FOR_A_DECK))
            played.sort(key=lambda each: -each.loss)
            if played[-1].is_fair:
                break
    return played[-1]


def _next_deck(known: Worth, played: Sequence[Worth], drafter: Drafter) -> Worth:
    """The best deck so far, which is the last, with whichever exchanges promise to improve it."""
    for worth in played[:-1]:
        known = known.knowing(worth)
    known = known.doubted(_IN_ANOTHER_DECK)
    if played:
        known = known.knowing(played[-1])
    # Tickets are kept in pairs, so an exchange unsettles the others, and may have done so already.
    failures = Counter(pair for worth in played[:-1] for pair in worth.pairs)
    new = {*known.pairs} - {*played[-1].pairs} if played else set()
    costs = {
        pair: {
            value: _FOR_A_LOSS * loss + _FOR_AN_EXCHANGE * (pair in new) * (1 + failures[pair])
            for value, loss in losses.items()
        }
        for pair, losses in known.nearby_losses().items()
    }
    worth = known.of(drafter.choose(known.deck, costs))
    share = len(new.intersection(worth.pairs)) / len(worth.pairs)
    return worth.doubted(_IN_ANOTHER_DECK * min(2 * share**0.5, 1)).fairest()
