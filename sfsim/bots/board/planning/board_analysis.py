"""What anyone could work out from the printed board, done once before play."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sfsim.editions.model import Lane, Ticket
from sfsim.editions.paths import shortest_paths

Link = tuple[int, int]
Floats = NDArray[np.float64]

_UNREACHABLE = 1e6
_LONGEST_DETOUR = 8.0


def elimination_steps(links: list[Link], locations: int) -> list[tuple[int, int]]:
    """Pairs (row, via): relaxing each row through `via`, in this order, finds all shortest paths.

    It is Gaussian elimination over (min, +) in minimum-degree order, then back substitution. On
    a board, that takes a fraction of Floyd and Warshall's steps, whatever the prices are.
    """
    neighbours: dict[int, set[int]] = {location: set() for location in range(locations)}
    for start, end in links:
        neighbours[start].add(end)
        neighbours[end].add(start)
    forward = []
    while neighbours:
        pivot = min(neighbours, key=lambda location: len(neighbours[location]))
        later = neighbours.pop(pivot)
        for row in sorted(later):
            neighbours[row] = (neighbours[row] | later) - {row, pivot}
            forward.append((row, pivot))
    return _interleave(forward + [(pivot, row) for row, pivot in reversed(forward)])


def _interleave(steps: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Put independent steps side by side, so that the processor can overlap them."""
    written: dict[int, int] = defaultdict(int)
    read: dict[int, int] = defaultdict(int)
    levels = []
    for row, via in steps:
        written[row] = level = 1 + max(written[row], written[via], read[row])
        read[via] = max(read[via], level)
        levels.append(level)
    return [step for _, step in sorted(zip(levels, steps, strict=True))]


@lru_cache(maxsize=16)
def survey(
    lanes: tuple[Lane, ...], tickets: tuple[Ticket, ...], locations: int
) -> tuple[dict[Link, float], dict[Link, float], Floats]:
    """Ticket traffic and detour by link, and ticket traffic by location."""
    direct = np.full((locations, locations), _UNREACHABLE)
    for lane in lanes:
        shortest = min(direct[lane.link], lane.length + 1)  # a claim costs a turn as well as cars
        direct[lane.link] = direct[lane.link[::-1]] = shortest
    links = ((*lane.link, direct[lane.link]) for lane in lanes)
    distance = np.minimum(shortest_paths(locations, links), _UNREACHABLE)
    from_start = distance[[ticket.start for ticket in tickets]]
    from_end = distance[[ticket.end for ticket in tickets]]
    best = (from_start + from_end).min(axis=1)

    def share(lengths: Floats) -> float:
        """A path counts less the longer it is than the best."""
        return float(np.exp(best - lengths).sum()) / max(1, len(tickets))

    traffic, detour = {}, {}
    for a, b in {lane.link for lane in lanes}:
        ends = np.minimum(from_start[:, a] + from_end[:, b], from_start[:, b] + from_end[:, a])
        traffic[a, b] = share(ends + direct[a, b])
        detour[a, b] = _detour(direct, distance, a, b)
    passing = [share(from_start[:, place] + from_end[:, place]) for place in range(locations)]
    return traffic, detour, np.array(passing)


def _detour(direct: Floats, distance: Floats, a: int, b: int) -> float:
    """The best way round crosses once from the places nearer to a to those nearer to b."""
    near_a = distance[a] <= distance[b]
    near_a[a], near_a[b] = True, False
    crossings = distance[a][:, None] + direct + distance[b][None, :]
    crossings[a, b] = _UNREACHABLE
    way_round = crossings[np.ix_(near_a, ~near_a)].min()
    return float(np.clip(way_round - direct[a, b], 0, _LONGEST_DETOUR))
