"""A whole board, laid out for a window of some shape."""

from typing import Any, NamedTuple

import numpy as np

from sfsim.editions.model import Edition
from sfsim.maps.layout import Points
from sfsim.maps.tracks import BETWEEN_LANES, cut, dots, lay_tracks
from sfsim.web.drawing.bows import choose_bows
from sfsim.web.drawing.names import place_names
from sfsim.web.drawing.shore import shoreline
from sfsim.web.drawing.spacing import space_out


class Shape(NamedTuple):
    frame: tuple[int, int]
    margin: tuple[int, int]
    fonts: tuple[float, float]  # for the most crowded board, and the roomiest
    lane_widths: tuple[float, float]


SHAPES = {
    "wide": Shape((1080, 680), (56, 48), (12.5, 14), (10, 16)),
    "laptop": Shape((900, 500), (48, 34), (10.5, 12.5), (8, 13)),
    "narrow": Shape((390, 430), (20, 22), (8.2, 10), (4.4, 8)),
}
_LANE_PITCH = 1.16  # from one lane of a link to the next, in widths
_MOST_PLACES = 50  # a board with more gets a larger frame, and is zoomed into


def draw(edition: Edition, shape: Shape) -> dict[str, Any]:
    frame = np.array(shape.frame) * max(1, len(edition.locations) / _MOST_PLACES) ** 0.5
    places, unit = space_out(edition, frame, np.array(shape.margin, float))
    width = float(np.clip(0.33 * unit, *shape.lane_widths))
    font = float(np.interp(width, shape.lane_widths, shape.fonts))
    radius = width * (1.0 if edition.has_souvenirs else 0.75)
    radii = np.full(len(places), radius)
    pitch = _LANE_PITCH * width
    bows = choose_bows(edition, places, frame, pitch, radius)
    widths = [pitch - BETWEEN_LANES] * len(edition.lanes)
    tracks = lay_tracks(edition, places, 1.25 * radii - 3, widths, bows)
    # Points at the joints and the middles of the spaces, which are straight.
    tracks = [
        cut(cut(track, 0, 1, lane.length + 1), 0, 1, 2 * lane.length + 1)
        for track, lane in zip(tracks, edition.lanes, strict=True)
    ]
    sides = width / 3 * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    middles = np.vstack([dots(track, min(width, 7)) for track in tracks])
    ink = (middles[:, None] + sides).reshape(-1, 2)
    if edition.has_souvenirs:  # where a stack shows its count
        ink = np.vstack([ink, np.repeat(places + radius * np.array([1.2, -1]), 6, axis=0)])
    labels, font = place_names(edition.location_names, places, 1.15 * radii, ink, frame, font)
    return {
        "frame": frame.round().tolist(),
        "lane_width": round(width, 1),
        "radius": round(radius, 1),
        "font": font,
        "shore": shoreline(edition, places, tracks, frame, unit),
        "places": places.round(1).tolist(),
        "labels": labels,
        "tracks": [track.round(1).tolist() for track in tracks],
        "spaces": [_spaces(track) for track in tracks],
    }


def _spaces(track: Points) -> list[list[float]]:
    """The middle, angle in degrees and length of each."""
    along, middles = np.diff(track[::2], axis=0), track[1::2]
    angles = (np.degrees(np.arctan2(along[:, 1], along[:, 0])) + 90) % 180 - 90  # never upside down
    rows: list[list[float]] = (
        np.column_stack([middles, angles, np.linalg.norm(along, axis=1)]).round(1).tolist()
    )
    return rows
