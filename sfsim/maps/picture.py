"""A board as a picture file, with a title and a key."""

import io
import warnings
from pathlib import Path

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from sfsim.editions.model import Edition
from sfsim.maps.drawing import ATTRACTION, INK, SITE, board_size, draw_board, lane_paints, marker
from sfsim.storage import check_file, write_file
from sfsim.text.plain import one_line

_MAKER, _HEAD_BYTES = "sfsim map draw", 2048
# Text stays text in an SVG, so a viewer's fonts cover any script; the salt makes it repeatable.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "sfsim", "text.parse_math": False}


def save_picture(edition: Edition, path: Path, *, overwrite: bool = False) -> list[str]:
    """Write an SVG or PNG, by the path's ending. Returns notices for the user.

    An earlier drawing is replaced freely, and any other file only with `overwrite`.
    """
    edition.require_map("drawing it")
    check_file(path, ".svg", ".png", overwrite=overwrite or _is_own_drawing(path))
    content, notices = draw_picture(edition, path.suffix.lower().lstrip("."))
    write_file(path, content)
    return notices


def draw_picture(edition: Edition, kind: str) -> tuple[bytes, list[str]]:
    """An `svg` or a `png`, and notices for the user."""
    metadata = {"Date": None, "Creator": _MAKER} if kind == "svg" else {"Software": _MAKER}
    picture = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings(record=True) as caught:  # type: ignore[arg-type]
        warnings.filterwarnings("always", "Glyph")
        _figure(edition).savefig(picture, format=kind, dpi=130, metadata=metadata)
    notices = []
    if unplaced := sum(None in (place.x, place.y) for place in edition.locations):
        notices.append(f"Locations without coordinates ({unplaced}) were laid out automatically.")
    if kind == "png" and any("Glyph" in str(warning.message) for warning in caught):
        notices.append("The PNG's font lacks some letters of the names. An SVG shows them.")
    return picture.getvalue(), notices


def _is_own_drawing(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MAKER.encode() in file.read(_HEAD_BYTES)


def _figure(edition: Edition) -> Figure:
    width, height = board_size(edition)
    figure = Figure(figsize=(max(width, 7), height + 1), layout="constrained")
    ax = figure.subplots()
    ax.set_title(one_line(edition.name)[:70], loc="left", fontweight="bold", color=INK)
    figure.legend(handles=_key(edition), loc="outside lower center", ncols=5, frameon=False)
    districts = {
        number: f"district {place.district}"
        for number, place in enumerate(edition.locations)
        if place.district
    }
    draw_board(ax, edition, location_notes=districts)
    return figure


def _key(edition: Edition) -> list[Artist]:
    used = {lane.colour for lane in edition.lanes}
    key: list[Artist] = [
        Patch(fc=paint, ec="#666666", label=one_line(name)[:20].lstrip("_"))
        for name, paint in lane_paints(edition).items()
        if name in used
    ]
    shapes = {marker(location) for location in edition.locations}
    for shown, shape, size, meaning in (
        (any(lane.ferries for lane in edition.lanes), "o", 4, "ferry"),
        (SITE in shapes, SITE, 8, "souvenir site"),
        (ATTRACTION in shapes, ATTRACTION, 8, "attraction"),
    ):
        if shown:
            key.append(Line2D([], [], ls="", marker=shape, ms=size, mfc="w", c=INK, label=meaning))
    if edition.tunnels:
        key.append(Line2D([], [], ls=(0, (0.2, 0.2)), lw=8, c=INK, label="tunnel"))
    return key
