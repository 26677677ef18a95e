"""The opening deal of tickets, as tallies use it."""

import numpy as np

from sfsim.runs.parts import Part, Values, shared
from sfsim.stats.outcomes import SeatRows, rows_of

NO_TICKET = -1


@shared
def dealt_tickets(part: Part) -> SeatRows:
    offers = rows_of(part, "tickets")
    return offers.where(offers["turn"] == 0)


@shared
def kept_tickets(part: Part) -> SeatRows:
    dealt = dealt_tickets(part)
    return dealt.where(dealt["kept"])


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
