"""Shortest paths."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def shortest_paths(count: int, links: Iterable[tuple[int, int, float]]) -> NDArray[np.float64]:
    """The distance between each two of `count` places, or infinity where there is no way.

    Floyd and Warshall's method, which on a board takes less time than importing scipy's.
    """
    distance = np.where(np.eye(count), 0, np.inf)
    for start, end, length in links:
        distance[start, end] = distance[end, start] = min(distance[start, end], length)
    for via in range(count):
        distance = np.minimum(distance, distance[:, [via]] + distance[via])
    return distance
