"""Bending links, so that those that leave a place at a narrow angle do not lie on each other."""

import numpy as np
from scipy.spatial.distance import cdist

from sfsim.editions.model import Edition
from sfsim.maps.layout import Points
from sfsim.maps.tracks import bowed_line

_BOWS = np.array([0, 0.03, -0.03, 0.06, -0.06, 0.1, -0.1, 0.15, -0.15, 0.22, -0.22, 0.3, -0.3])
_STIFFNESS = 9.0  # what bending costs, against lying on another link
_MOST_BOW_A_JOINT = 0.11
_SWEEPS = 3


def choose_bows(
    edition: Edition, places: Points, frame: Points, pitch: float, radius: float
) -> list[float]:
    """For each link, how far its middle is from straight, as a share of its length."""
    links = list(edition.links)
    halves = np.array([len(lanes) * pitch / 2 for lanes in edition.links.values()])
    options = [_options(places[start], places[end], radius) for start, end in links]
    fixed = [
        _fixed_cost(lines, np.delete(places, link, axis=0), frame, half + 1.6 * radius, half)
        + _bending_cost(edition.lanes[edition.links[link][0]].length)
        for lines, link, half in zip(options, links, halves, strict=True)
    ]
    chosen = [int(cost.argmin()) for cost in fixed]
    laid = np.array([lines[at] for lines, at in zip(options, chosen, strict=True)])
    for at in [*range(len(links))] * _SWEEPS:
        low, high = options[at].min(axis=(0, 1)), options[at].max(axis=(0, 1))
        is_near = ((laid > low - 3 * pitch) & (laid < high + 3 * pitch)).all(axis=2)
        is_near[at] = False
        room = halves[at] + halves[is_near.nonzero()[0]] + 0.15 * pitch
        chosen[at] = int((fixed[at] + _crowding(options[at], laid[is_near], room)).argmin())
        laid[at] = options[at][chosen[at]]
    return [float(_BOWS[at]) for at in chosen]


def _options(start: Points, end: Points, radius: float) -> Points:
    """Points along the link for each bow, leaving out the ends, where links must meet."""
    gap = min(1.8 * radius / np.linalg.norm(end - start), 0.35)
    shares = np.linspace(gap, 1 - gap, 16)[:, None]
    return np.array([bowed_line(start, end, bow, shares) for bow in _BOWS])


def _fixed_cost(lines: Points, others: Points, frame: Points, room: float, half: float) -> Points:
    outside = ((lines < half) | (lines > frame - half)).sum(axis=(1, 2))
    return 6 * _crowding(lines, others, room) + outside


def _bending_cost(spaces: int) -> Points:
    """Spaces are straight, so a link bends only at the joints between them."""
    is_too_sharp = np.abs(_BOWS) > _MOST_BOW_A_JOINT * (spaces - 1)
    return np.where(is_too_sharp, np.inf, _STIFFNESS * (_BOWS**2 + 0.2 * np.abs(_BOWS)))


def _crowding(lines: Points, points: Points, room: Points | float) -> Points:
    apart = cdist(lines.reshape(-1, 2), points)
    return (
        np.maximum(1 - apart / room, 0).max(axis=1, initial=0).reshape(len(lines), -1).sum(axis=1)
    )
