"""The line that each lane follows on the page, in typographic points."""

from collections.abc import Sequence

import numpy as np

from sfsim.editions.model import Edition
from sfsim.maps.layout import Points

_STEPS = np.linspace(0, 1, 41)[:, None]
_BOWS = (0, 0.06, -0.06, 0.12, -0.12, 0.2, -0.2, 0.3, -0.3)
BETWEEN_LANES = 2.2


def lay_tracks(
    edition: Edition,
    places: Points,
    radii: Points,
    widths: Sequence[float],
    bows: Sequence[float] | None = None,
) -> list[Points]:
    """A polyline for each lane. A link's lanes lie side by side, and bow round other places.

    `bows` has each link's bow, for a caller that has chosen them.
    """
    tracks = [np.empty((0, 2))] * len(edition.lanes)
    for link, ((start, end), numbers) in enumerate(edition.links.items()):
        pitches = np.array([widths[number] + BETWEEN_LANES for number in numbers])
        along = places[end] - places[start]
        across = np.array([-along[1], along[0]])
        others = np.delete(np.arange(len(places)), [start, end])
        room = radii[others] + pitches.sum() / 2 + 2 + 0.06 * np.linalg.norm(along)
        tried = _BOWS if bows is None else [bows[link]]
        lines = [bowed_line(places[start], places[end], bow, _STEPS) for bow in tried]
        middle = min(lines, key=lambda line: _intrusion(line, places[others], room))
        span = _length(middle)
        first, last = (min((radii[at] + 3) / span, 0.35) for at in (start, end))
        middle = cut(middle, first, 1 - last)
        for number, shift in zip(numbers, pitches.cumsum() - pitches / 2, strict=True):
            tracks[number] = middle + (shift - pitches.sum() / 2) * across / np.linalg.norm(across)
    return tracks


def bowed_line(start: Points, end: Points, bow: float, shares: Points) -> Points:
    """Points on a parabola whose middle is `bow` of its length off the straight line."""
    along = end - start
    across = np.array([-along[1], along[0]])
    return start + shares * along + 4 * shares * (1 - shares) * bow * across


def spaces(track: Points, count: int) -> list[Points]:
    """A track cut into its spaces, with a gap between them."""
    gap = min(1.2 / _length(track), 0.15 / count)
    return [cut(track, at / count + gap, (at + 1) / count - gap, 5) for at in range(count)]


def dots(track: Points, spacing: float) -> Points:
    return cut(track, 0, 1, int(_length(track) / spacing) + 2)


def cut(line: Points, first: float, last: float, count: int = 21) -> Points:
    """Evenly spaced points along a part of a line, given in shares of the whole."""
    wanted, have = np.linspace(first, last, count), np.linspace(0, 1, len(line))
    return np.column_stack([np.interp(wanted, have, line[:, axis]) for axis in (0, 1)])


def _intrusion(line: Points, places: Points, room: Points) -> float:
    nearest = np.linalg.norm(line[:, None] - places[None], axis=2).min(axis=0)
    return float(np.maximum(room - nearest, 0).sum())


def _length(line: Points) -> float:
    return float(np.linalg.norm(np.diff(line, axis=0), axis=1).sum())
