"""Turning a chart into picture files."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from sfsim.maps.labels import measure
from sfsim.report.page import Chart
from sfsim.report.style import MUTED, NARROW, SETTINGS, SMALL, WIDE, wrap

_MARGIN = 0.15  # inches
_TITLE_SIZE, _CAPTION_SIZE = 13, 8.5
# A path needs no millionths of a point. Users' text cannot match, since its < is escaped.
_PATH, _SPARE_DIGITS = re.compile(rb'<path d="[^"]*"'), re.compile(rb"(\.\d\d)\d+")


@dataclass(frozen=True)
class Pictures:
    files: dict[str, bytes]  # by ending; they stand alone, with the title and caption
    wide: bytes  # for the page, which sets the title itself
    narrow: bytes


@contextmanager
def house_style() -> Iterator[None]:
    with style.context(["default", SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # in an SVG the viewer's fonts supply it
        yield


def render_chart(chart: Chart, *, for_page: bool = True) -> Pictures:
    with house_style():
        narrow = _save(_settle(chart.drawing(NARROW)), "svg") if for_page else b""
        figure = _settle(chart.drawing(WIDE))
        wide = _save(figure, "svg") if for_page else b""
        bounds = _add_heading(figure, chart)
        endings = ("svg", "png") if chart.png else ("svg",)
        return Pictures({ending: _save(figure, ending, bounds) for ending in endings}, wide, narrow)


def draw_small(chart: Chart) -> bytes:
    """An SVG to stand beside a sentence."""
    with house_style():
        return _save(_settle(chart.drawing(SMALL)), "svg")


def draw_chart(chart: Chart, ending: str) -> bytes:
    """An `svg` or a `png` that stands alone, with the title and caption."""
    with house_style():
        figure = _settle(chart.drawing(WIDE))
        return _save(figure, ending, _add_heading(figure, chart))


def _settle(figure: Figure) -> Figure:
    """Lay the figure out once, where every save would do it again."""
    if (engine := figure.get_layout_engine()) is not None:
        engine.execute(figure)
        figure.set_layout_engine(None)
    return figure


def _add_heading(figure: Figure, chart: Chart) -> Bbox:
    """Write above the figure's top edge, and return the bounds that take that in."""
    width, height = figure.get_size_inches()
    for key in figure.legends:  # or it would rise with the edge, into the heading
        key.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
    top = height + 0.05
    for text, size, look in (
        (chart.caption, _CAPTION_SIZE, {"color": MUTED}),
        (chart.title, _TITLE_SIZE, {"fontweight": "bold"}),
    ):
        if lines := wrap(text, width, 6, size):
            written = figure.text(0.04 / width, top / height, lines, look, size=size, va="bottom")
            top += measure([written])[0, 1] / 72 + 0.08
    return Bbox.from_extents(-_MARGIN, -_MARGIN / 2, width + _MARGIN, top + _MARGIN / 2)


def _save(figure: Figure, ending: str, bounds: Bbox | None = None) -> bytes:
    picture = io.BytesIO()
    unsigned = {"Date": None, "Creator": None} if ending == "svg" else {"Software": None}
    figure.savefig(picture, format=ending, dpi=150, bbox_inches=bounds, metadata=unsigned)
    if ending != "svg":
        return picture.getvalue()
    return _PATH.sub(lambda path: _SPARE_DIGITS.sub(rb"\1", path[0]), picture.getvalue())
