"""Drawing a board on matplotlib Axes, in its own colours or as a heat map."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import CSS4_COLORS, is_color_like
from matplotlib.text import Text

from sfsim.editions.model import GREY, Edition, Location
from sfsim.maps import tracks
from sfsim.maps.labels import gaps, measure, place_labels
from sfsim.maps.layout import Points, lay_out
from sfsim.text.plain import one_line

T = TypeVar("T")
ByNumber = Sequence[T] | Mapping[int, T] | None

INK = "#222222"
SITE, ATTRACTION, PLAIN = "D", "s", "o"
_PAINTS = {
    GREY: "#b4b4b4",
    "black": "#2b2b2b",
    "blue": "#2b7bd1",
    "green": "#2f9e55",
    "orange": "#f28e1c",
    "pink": "#f08fc4",
    "purple": "#9355c9",
    "red": "#d62f35",
    "white": "#ffffff",
    "yellow": "#f7dc3a",
}
_TUNNEL_WALL = 1.7  # the teeth on each side of a tunnel
_SMALLEST_FONT = 4.0
_LEADER_FROM = 11  # a label further than this from its marker is tied to it by a line


def board_size(edition: Edition) -> tuple[float, float]:
    """A width and height in inches at which the board is legible."""
    extent = np.maximum(np.ptp(lay_out(edition), axis=0), 0.25)
    side = max(7.0, 1.55 * np.sqrt(len(edition.locations) / extent.prod()))
    width, height = extent * min(side, 24) + 1
    return float(width), float(height)


def draw_board(
    ax: Axes,
    edition: Edition,
    *,
    lane_colours: ByNumber[Any] = None,
    lane_widths: ByNumber[float] = None,
    lane_outline: str = "#555555",  # keeps white and pale lanes visible
    location_colours: ByNumber[Any] = None,
    location_notes: ByNumber[str] = None,
    location_size: float = 11,
    font_size: float = 9,
) -> list[Text]:
    """Draw the board to fill `ax`, and return the locations' labels.

    Colours, widths and notes go by lane or location number: a list of all, or a dict of some.
    A note is a second line under the name. Sizes are in points. Labels are fitted to the size
    that `ax` has now, so add titles and colour bars first; the font shrinks if they cannot fit.
    """
    edition.require_map("drawing it")
    frame = _page_in_points(ax)
    places = _fit(lay_out(edition), frame, font_size)
    paints = lane_paints(edition)
    colours = _fill(lane_colours, [paints[lane.colour] for lane in edition.lanes])
    widths = _fill(lane_widths, [min(4.5, font_size / 2)] * len(edition.lanes))
    radii = np.full(len(places), location_size / 2 + 1)
    lines = tracks.lay_tracks(edition, places, radii, widths)
    _draw_lanes(ax, edition, lines, colours, widths, lane_outline)
    fills = _fill(location_colours, ["white"] * len(places))
    for location, (x, y), fill in zip(edition.locations, places, fills, strict=True):
        size = location_size * (1 if marker(location) == PLAIN else 0.87)
        ax.plot(x, y, marker(location), ms=size, mfc=fill, mec=INK, mew=1.2, zorder=4)
    notes = _fill(location_notes, [""] * len(places))
    labels = [_label(ax, *pair) for pair in zip(edition.location_names, notes, strict=True)]
    ink = np.vstack([tracks.dots(line, 4) for line in lines])
    _arrange(ax, labels, places, radii, ink, font_size)
    return labels


def lane_paints(edition: Edition) -> dict[str, Any]:
    """What each of the edition's colours looks like. An invented name gets a spare colour."""
    spare = iter(colormaps["tab20"]([18, 10, 16, 1, 3, 5, 7, 9, 19, 11, 17, 12]).tolist())
    paints = {}
    for name in (*edition.rules["colours"], GREY):
        code = name if name.startswith("#") and is_color_like(name) else None
        known = _PAINTS.get(name) or CSS4_COLORS.get(name.replace(" ", "")) or code
        paints[name] = known or tuple(next(spare))
    return paints


def marker(location: Location) -> str:
    return SITE if location.souvenir_site else ATTRACTION if location.attraction else PLAIN


def _page_in_points(ax: Axes) -> Points:
    """Settle the figure's layout, and make one data unit one point."""
    ax.set_axis_off()
    figure = ax.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    frame = np.array(ax.get_window_extent().size) * 72 / figure.dpi
    ax.set(xlim=(0, frame[0]), ylim=(0, frame[1]))
    return frame


def _fit(points: Points, frame: Points, font_size: float) -> Points:
    margin = np.minimum(np.array([6.0, 3.8]) * font_size, frame / 10)
    extent = np.maximum(np.ptp(points, axis=0), 1e-9)
    scale = (frame - 2 * margin) / extent
    scale = np.minimum(scale, 1.5 * scale.min())  # some stretch uses the page better
    return (points - extent / 2) * scale + frame / 2


def _fill(given: ByNumber[T], defaults: list[T]) -> list[T]:
    if given is None:
        return defaults
    if isinstance(given, Mapping):
        return [given.get(number, default) for number, default in enumerate(defaults)]
    return [value for value, _ in zip(given, defaults, strict=True)]


def _draw_lanes(
    ax: Axes,
    edition: Edition,
    lines: list[Points],
    colours: list[Any],
    widths: list[float],
    outline: str,
) -> None:
    pieces, owners, ferries = [], [], []
    for number, (lane, line) in enumerate(zip(edition.lanes, lines, strict=True)):
        spaces = tracks.spaces(line, lane.length)
        pieces += spaces
        owners += [number] * lane.length
        ferries += [space[len(space) // 2] for space in spaces[: lane.ferries]]
    thickness = np.array(widths, dtype=float)[owners]
    paints = [colours[number] for number in owners]
    if tunnels := [lines[number] for number in edition.tunnels]:
        breadths = [widths[number] + 2 * _TUNNEL_WALL for number in edition.tunnels]
        walls = LineCollection(tunnels, colors=INK, linewidths=breadths, zorder=1.5)
        walls.set_linestyle([(0, (1.6 / breadth, 1.6 / breadth)) for breadth in breadths])
        ax.add_collection(walls, False)
    ax.add_collection(LineCollection(pieces, colors=outline, linewidths=thickness + 0.9), False)
    ax.add_collection(LineCollection(pieces, colors=paints, linewidths=thickness), False)
    if ferries:
        ax.plot(*np.transpose(ferries), "o", ms=3.6, mfc="white", mec=INK, mew=0.7, zorder=3)


def _label(ax: Axes, name: str, note: str) -> Text:
    lines = textwrap.wrap(one_line(name), 14, max_lines=3, placeholder="…", break_long_words=False)
    lines = [line if len(line) <= 24 else line[:23] + "…" for line in lines]
    text = "\n".join([*lines, one_line(note)] if note else lines)
    label = ax.text(0, 0, text, ha="center", va="center", color=INK, zorder=6, parse_math=False)
    label.set(linespacing=1.05, in_layout=False)
    label.set_bbox({"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none", "alpha": 0.85})
    return label


def _arrange(
    ax: Axes, labels: list[Text], places: Points, radii: Points, ink: Points, font_size: float
) -> None:
    frame = np.array([ax.get_xlim()[1], ax.get_ylim()[1]])
    while True:
        for label in labels:
            label.set_fontsize(font_size)
        boxes, clear = place_labels(places, radii, measure(labels) + 1, ink, frame)
        if clear or font_size <= _SMALLEST_FONT:
            break
        font_size *= 0.88
    for label, box, place, radius in zip(labels, boxes, places, radii, strict=True):
        label.set_position(tuple((box[:2] + box[2:]) / 2))
        if gaps(box[None], place[None]).item() > radius + _LEADER_FROM:
            ends = np.transpose([place, np.clip(place, box[:2], box[2:])])
            halo = [patheffects.withStroke(linewidth=2, foreground="white")]
            ax.plot(*ends, color=INK, lw=0.6, zorder=3, path_effects=halo)
