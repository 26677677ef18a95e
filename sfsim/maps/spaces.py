"""How many spaces lie between a board's locations."""

import numpy as np
from numpy.typing import NDArray

from sfsim.editions.model import Edition
from sfsim.editions.paths import shortest_paths


def shortest_spaces(edition: Edition) -> NDArray[np.float64]:
    """The spaces between each two locations, or infinity where there is no way."""
    return shortest_paths(len(edition.locations), ((*n.link, n.length) for n in edition.lanes))


def ticket_spaces(edition: Edition) -> list[int]:
    """The shortest path of each ticket of a board that has been checked."""
    spaces = shortest_spaces(edition)
    return [int(spaces[ticket.start, ticket.end]) for ticket in edition.tickets]
