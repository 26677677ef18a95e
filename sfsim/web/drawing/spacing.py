"""Moving places a little, so that all spaces are about as long and no lane brushes a place."""

import numpy as np
from numpy.typing import NDArray

from sfsim.editions.model import Edition
from sfsim.maps.layout import Points, count_crossings, lay_out

_SWEEPS = 160
_MOST_HOPS = 30
_MOST_STRETCH = 1.55
_ANCHORS = (0.05, 0.2, 0.8)  # how hard a place is held where it belongs; the loosest is tried first
_END_ROOM = 1.0  # what a link's two places take of its length, in spaces


def space_out(edition: Edition, frame: Points, margin: Points) -> tuple[Points, float]:
    """The places within a frame, and the usual length of a space."""
    links = np.array(list(edition.links))
    spaces = np.array([edition.lanes[lanes[0]].length for lanes in edition.links.values()])
    wanted = spaces + _END_ROOM
    home = _fit(lay_out(edition) * [1, -1], frame, margin)
    home = _untangle(home, links, _unit(home, links, wanted))
    tries = (_fit(_relax(home, links, wanted, anchor), frame, margin) for anchor in _ANCHORS)
    tangle = count_crossings(home, links)
    places = next((tried for tried in tries if count_crossings(tried, links) <= tangle), home)
    return places, _unit(places, links, wanted)


def _fit(points: Points, frame: Points, margin: Points) -> Points:
    low, extent = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-9)
    scale = (frame - 2 * margin) / extent
    return (points - low - extent / 2) * np.minimum(scale, _MOST_STRETCH * scale.min()) + frame / 2


def _unit(points: Points, links: NDArray[np.int64], wanted: Points) -> float:
    lengths = np.linalg.norm(points[links[:, 1]] - points[links[:, 0]], axis=1)
    return float(lengths.sum() / wanted.sum())


def _untangle(points: Points, links: NDArray[np.int64], unit: float) -> Points:
    """A place that all but lies on a link goes to the side of it where fewer links cross."""
    apart, _, is_beside = _beside(points, links)
    distance = np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
    tangle = count_crossings(points, links)
    for place, link in np.argwhere(is_beside & (distance < unit))[:_MOST_HOPS]:
        tried = points.copy()
        tried[place] -= apart[place, link] * (1 + 0.3 * unit / distance[place, link])
        if (crossings := count_crossings(tried, links)) < tangle:
            points, tangle = tried, crossings
    return points


def _relax(home: Points, links: NDArray[np.int64], wanted: Points, anchor: float) -> Points:
    points, unit = home, 1.06 * _unit(home, links, wanted)
    low, high = home.min(axis=0), home.max(axis=0)
    for _ in range(_SWEEPS):
        force = _springs(points, links, wanted * unit) + anchor * (home - points)
        force += _from_places(points, 2.6 * unit) + _from_links(points, links, 1.7 * unit)
        points = np.clip(points + 0.12 * force.clip(-unit, unit), low, high)
    return points


def _springs(points: Points, links: NDArray[np.int64], wanted: Points) -> Points:
    along = points[links[:, 1]] - points[links[:, 0]]
    length = np.maximum(np.linalg.norm(along, axis=1), 1e-9)
    # A cramped lane is harder to read than a stretched one.
    pull = along * ((length - wanted) / length * np.where(length < wanted, 1, 0.35))[:, None]
    force = np.zeros_like(points)
    np.add.at(force, links[:, 0], pull)
    np.add.at(force, links[:, 1], -pull)
    return force


def _from_places(points: Points, room: float) -> Points:
    return _pushes(points[:, None] - points[None], room).sum(axis=1) * 0.6


def _beside(points: Points, links: NDArray[np.int64]) -> tuple[Points, Points, NDArray[np.bool_]]:
    """By place and link: the way from its line, how far along that is, and if that is on it."""
    start, along = points[links[:, 0]], points[links[:, 1]] - points[links[:, 0]]
    to = points[:, None] - start[None]
    share = (to * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-9)
    return to - share[..., None] * along, share, (share > 0.02) & (share < 0.98)


def _from_links(points: Points, links: NDArray[np.int64], room: float) -> Points:
    apart, share, is_beside = _beside(points, links)
    push = _pushes(apart, room) * is_beside[..., None]
    force = push.sum(axis=1)
    np.add.at(force, links[:, 0], -(push * (1 - share)[..., None]).sum(axis=0))
    np.add.at(force, links[:, 1], -(push * share[..., None]).sum(axis=0))
    return force


def _pushes(apart: Points, room: float) -> Points:
    distance = np.maximum(np.linalg.norm(apart, axis=2, keepdims=True), 1e-9)
    return apart / distance * np.maximum(room - distance, 0)
