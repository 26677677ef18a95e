"""The opening deal of tickets, as tallies use it."""

import numpy as np

from sfsim.editions.keys import for_seats
from sfsim.runs.parts import Part, Values, shared
from sfsim.stats.outcomes import SeatRows, rows_of

NO_TICKET = -1


@shared
def _opening_offers(part: Part) -> SeatRows:
    offers = rows_of(part, "tickets")
    return offers.where(offers["turn"] == 0)


@shared
def dealt_tickets(part: Part) -> SeatRows:
    """As many for each seat. Extra ones would overweight their seats, and move the fair share."""
    offers, rules = _opening_offers(part), part.edition.rules
    extras = for_seats(rules.get("seat_tickets", []), part.lineup.players)
    if not any(extras):
        return offers
    usual = [[True] * part.edition.dealt_tickets + [False] * extra for extra in extras]
    return offers.where(np.tile(np.concatenate(usual).astype(bool), len(part.games)))


@shared
def kept_tickets(part: Part) -> SeatRows:
    offers = _opening_offers(part)
    return offers.where(offers["kept"])


@shared
def kept_hands(part: Part) -> Values:
    return hands(kept_tickets(part))


def hands(tickets: SeatRows) -> Values:
    """A column of ticket numbers for each row of `players`, filled up with `NO_TICKET`."""
    part, order = tickets.part, np.argsort(tickets.slots, kind="stable")
    slots = tickets.slots.take(order)
    sizes = np.bincount(slots, minlength=len(part.games) * part.lineup.players)
    places = np.arange(len(slots)) - (sizes.cumsum() - sizes).take(slots)
    held = np.full((sizes.max(), len(sizes)), NO_TICKET, np.int32)
    held.ravel()[places * len(sizes) + slots] = tickets["ticket"].take(order)
    return held
