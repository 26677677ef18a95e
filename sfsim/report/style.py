"""The one style of every figure. The colours are Okabe and Ito's, safe for colour-blind readers."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from sfsim.report.units import Unit
from sfsim.text.plain import one_line

Drawing = Callable[[float], Figure]  # takes the width in inches: each chart is drawn at both
WIDE, NARROW, SMALL = 7.2, 3.6, 2.5

INK, MUTED, FAINT, GREY = "#1d2329", "#59636e", "#e3e6e9", "#8b949e"
BLUE, ORANGE = "#0072b2", "#d55e00"  # above and below the reference
SERIES = (BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", ORANGE, INK)
MARKERS = ("o", "s", "D", "^", "v", "P", "X")  # so that colour is never the only sign
SEQUENTIAL = LinearSegmentedColormap.from_list("more", ["#fdf2c5", "#9ad0cf", BLUE, "#06253d"])
DIVERGING = LinearSegmentedColormap.from_list("sides", [ORANGE, "#f7f7f5", BLUE])

FONT_SIZE = 9.0
LINE = FONT_SIZE * 1.25 / 72  # inches
_SHORT_AXIS = 1.8  # inches, in which labels could run together
_LETTER = 0.56 / 72  # inches for each point of font size, on average

SETTINGS: dict[Any, Any] = {
    "font.family": ["sans-serif", "DejaVu Sans"],
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": FONT_SIZE,
    "axes.titleweight": "bold",
    "grid.color": FAINT,
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "legend.handlelength": 1.2,
    "legend.handletextpad": 0.4,
    "xtick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "ytick.major.size": 0,
    # Text stays text, so a viewer's fonts cover any script; the salt makes files repeatable.
    "svg.fonttype": "none",
    "svg.hashsalt": "sfsim",
}


def new_axes(width: float, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots()


def wrap(text: object, inches: float, lines: int = 3, size: float = FONT_SIZE) -> str:
    """Anyone's text, as lines that fit in that width."""
    letters = max(4, int(inches / (_LETTER * size)))
    return "\n".join(textwrap.wrap(one_line(str(text)), letters, max_lines=lines, placeholder="…"))


def scale_axis(axis: Axis, unit: Unit, label: str, inches: float, *, whole: bool = False) -> None:
    """Ticks in that unit, as many as an axis of that length has room for."""
    bins = max(3, int(inches / 0.55 + 0.6))
    fewest = 1 if isinstance(axis, XAxis) and inches < _SHORT_AXIS and not whole else 2
    axis.set_major_locator(
        MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=fewest)
    )
    axis.set_major_formatter(FuncFormatter(lambda value, _: unit.tick(value)))
    axis.set_label_text(wrap(label, inches))


def add_key(figure: Figure, handles: Sequence[Artist], names: Sequence[object]) -> None:
    """A key above the chart, for which the figure grows."""
    width, height = figure.get_size_inches()
    labels = [wrap(name, width - 0.6, 1) for name in names]
    widest = max(map(len, labels)) * _LETTER * FONT_SIZE + 0.35
    columns = max(1, min(len(labels), int(width / widest)))
    rows = math.ceil(len(labels) / columns)
    figure.set_size_inches(width, height + rows * LINE * 1.25 + 0.1)
    columns = math.ceil(len(labels) / rows)
    across = sorted(range(len(labels)), key=lambda at: at % columns)  # matplotlib fills downwards
    entries = [handles[at] for at in across], [labels[at] for at in across]
    figure.legend(*entries, loc="outside upper left", ncols=columns)


def series_look(number: int) -> dict[str, Any]:
    return {"color": SERIES[number % len(SERIES)], "marker": MARKERS[number % len(MARKERS)]}
