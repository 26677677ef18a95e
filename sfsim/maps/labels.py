"""Placing labels beside their points, off each other and, where there is room, off the lanes.

All lengths are in typographic points. A box is (left, bottom, right, top).
"""

from collections.abc import Sequence

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from numpy.typing import NDArray

from sfsim.maps.layout import Points

_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_REACHES = np.array([2.0, 6, 12, 20, 32, 48, 72])
_FORBIDDEN = 1e6
_SWEEPS = 4


def measure(labels: Sequence[Text]) -> Points:
    """Each label's width and height."""
    # Left to itself, every label would make and keep a renderer as large as the whole figure.
    dpi = labels[0].figure.dpi
    renderer = RendererAgg(1, 1, dpi)
    return np.array([label.get_window_extent(renderer).size for label in labels]) * 72 / dpi


def place_labels(
    anchors: Points, radii: Points, sizes: Points, ink: Points, frame: Points
) -> tuple[Points, bool]:
    """Each label's box, and whether all are clear of each other, the markers and the frame.

    `ink` is evenly spaced points along the lanes; `frame` is the width and height available.
    """
    markers = np.hstack([anchors - radii[:, None], anchors + radii[:, None]])
    options = [_candidates(*label) for label in zip(anchors, radii, sizes, strict=True)]
    fixed = [
        _fixed_cost(boxes, at, anchors, markers, ink, frame) for at, boxes in enumerate(options)
    ]
    chosen = np.full((len(anchors), 4), -1e9)
    costs = np.zeros(len(anchors))
    for _ in range(_SWEEPS):
        for at in np.argsort([-cost.min() for cost in fixed], kind="stable"):
            others = np.delete(chosen, at, axis=0)
            cost = fixed[at] + _FORBIDDEN * _touches(options[at], others, 1.5).sum(axis=1)
            cost += 6 * _touches(options[at], others, 6).sum(axis=1)
            chosen[at], costs[at] = options[at][cost.argmin()], cost.min()
    return chosen, bool(costs.max() < _FORBIDDEN)


def gaps(boxes: Points, points: Points) -> Points:
    """The distance from each box to each point."""
    x, y = points.T
    across, up = x.clip(boxes[:, [0]], boxes[:, [2]]) - x, y.clip(boxes[:, [1]], boxes[:, [3]]) - y
    return np.sqrt(across**2 + up**2)


def _candidates(anchor: Points, radius: float, size: Points) -> Points:
    rays = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    square = rays / np.abs(rays).max(axis=1, keepdims=True)
    centres = np.vstack([anchor + square * (size / 2 + radius + reach) for reach in _REACHES])
    return np.hstack([centres - size / 2, centres + size / 2])


def _fixed_cost(
    boxes: Points, at: int, anchors: Points, markers: Points, ink: Points, frame: Points
) -> Points:
    away = gaps(boxes, anchors)
    own, rival = away[:, at], np.delete(away, at, axis=1).min(axis=1, initial=np.inf)
    nearby = ink[np.abs(ink - anchors[at]).max(axis=1) < np.ptp(boxes[:, ::2])]
    outside = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:] > frame).any(axis=1)
    return (
        _FORBIDDEN * (outside + _touches(boxes, markers, 1).sum(axis=1))
        + 1.2 * own
        + 2 * np.maximum(own + 8 - rival, 0)  # it could be read as a neighbour's label
        + 2 * (gaps(boxes, nearby) < 3).sum(axis=1)
    )


def _touches(boxes: Points, others: Points, margin: float) -> NDArray[np.bool_]:
    starts_before = boxes[:, None, :2] < others[None, :, 2:] + margin
    ends_after = boxes[:, None, 2:] > others[None, :, :2] - margin
    return np.asarray((starts_before & ends_after).all(axis=2))
