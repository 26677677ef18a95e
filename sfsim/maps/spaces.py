"""Shortest paths, without networkx: every run's summary imports this, and must start quickly."""

import numpy as np
from numpy.typing import NDArray

from sfsim.editions.model import Edition


def shortest_spaces(edition: Edition) -> NDArray[np.float64]:
    """The spaces between each two locations, or infinity where there is no way."""
    count = len(edition.locations)
    spaces = np.where(np.eye(count), 0, np.inf)
    for lane in edition.lanes:
        shortest = min(spaces[lane.link], lane.length)
        spaces[lane.start, lane.end] = spaces[lane.end, lane.start] = shortest
    for via in range(count):
        spaces = np.minimum(spaces, spaces[:, [via]] + spaces[[via], :])
    return spaces


def ticket_spaces(edition: Edition) -> list[int]:
    """The shortest path of each ticket of a board that has been checked."""
    spaces = shortest_spaces(edition)
    return [int(spaces[ticket.start, ticket.end]) for ticket in edition.tickets]
