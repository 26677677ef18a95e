"""How far a stack is from its placer's opening tickets."""

import numpy as np

from sfsim.editions.model import Edition
from sfsim.maps.spaces import shortest_spaces
from sfsim.runs.parts import Part, Values
from sfsim.stats.opening import kept_hands
from sfsim.stats.outcomes import rows_of, wins
from sfsim.stats.sums import WIN, Groups, Sums

_NO_WAY = np.iinfo(np.int16).max


def free_locations(edition: Edition) -> list[int]:
    """Where a spare stack may go."""
    return [at for at, place in enumerate(edition.locations) if not place.souvenir_site]


def tally_distances(part: Part) -> dict[str, Sums]:
    """By seat and distance, the wins of the stacks as `placed`, and the `possible` wins and stacks
    had each gone to every free place.

    Tickets decide which distances are likely, and also who wins. The second ratio is what a
    distance would show through its tickets alone, if the stack made no difference.
    """
    stacks, kept = rows_of(part, "placements"), kept_hands(part)
    placed = np.bincount(stacks.slots, minlength=kept.shape[1])
    placers = np.flatnonzero(placed)
    to_tickets = _ticket_distances(part.edition)
    nearest = np.full((len(placers), to_tickets.shape[1]), _NO_WAY, np.int16)
    for tickets in kept.take(placers, axis=1):
        np.minimum(nearest, to_tickets.take(tickets, axis=0), out=nearest)

    distance = nearest[((placed > 0).cumsum() - 1).take(stacks.slots), stacks["location"]]
    near, distance = stacks.where(distance != _NO_WAY), distance[distance != _NO_WAY]

    free = nearest.take(free_locations(part.edition), axis=1)
    way = np.flatnonzero(free != _NO_WAY)
    placer, seats = way // free.shape[1], placers % part.lineup.players + 1
    groups = Groups({"seat": seats.take(placer), "distance": free.take(way)}, len(way))
    weights = (by_slot.take(placers).take(placer) for by_slot in (placed, placed * wins(part)))
    return {
        "placed": near.tally_wins(repeats=True, seat=near["seat"], distance=distance),
        "possible": groups.sums({"stacks": 1, "wins": WIN}, *map(groups.add, weights)),
    }


def _ticket_distances(edition: Edition) -> Values:
    """Spaces from each ticket's nearer end to each location. The last row is for `NO_TICKET`."""
    spaces = np.minimum(shortest_spaces(edition), _NO_WAY)
    nearer = [np.minimum(spaces[ticket.start], spaces[ticket.end]) for ticket in edition.tickets]
    return np.array([*nearer, np.full(len(spaces), _NO_WAY)], np.int16)
