"""A grid of estimates, coloured by their side of a middle value."""

import polars as pl
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from sfsim.arguments import checked
from sfsim.report import style
from sfsim.report.units import WHOLE_PERCENT, Unit

_ROOM_FOR_INTERVAL = 0.7  # inches


@checked
def matrix(
    frame: pl.DataFrame,
    row: str,
    column: str,
    value: str,
    *,
    middle: float,
    low: str = "low",
    high: str = "high",
    unit: Unit = WHOLE_PERCENT,
    axis: str = "",
) -> style.Drawing:
    """Rows and columns come in the frame's order. A cell shows its interval where there is room."""
    rows = frame[row].unique(maintain_order=True).to_list()
    columns = frame[column].unique(maintain_order=True).to_list()
    if set(columns) == set(rows):
        columns = rows
    cells = frame.drop_nulls(value).to_dicts()
    reach = max((abs(cell[value] - middle) for cell in cells), default=0) or 1

    def draw(width: float) -> Figure:
        cell_width = width * 0.78 / len(columns)
        is_roomy = cell_width >= _ROOM_FOR_INTERVAL
        figure, ax = style.new_axes(width, (0.6 if is_roomy else 1.1) + 0.42 * len(rows))
        for cell in cells:
            x, y = columns.index(cell[column]), rows.index(cell[row])
            fill = style.DIVERGING(0.5 + 0.36 * (cell[value] - middle) / reach)
            ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec="white", lw=2))
            centred = {"ha": "center", "va": "center", "color": "black"}
            ax.text(x, y - 0.15 * is_roomy, unit(cell[value]), centred, fontweight="bold")
            if is_roomy:
                ax.text(x, y + 0.22, unit.span(cell, low, high), centred, size=7)
        ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
        ax.set_yticks(range(len(rows)), [style.wrap(name, width * 0.22, 2) for name in rows])
        headings = [style.wrap(name, cell_width if is_roomy else 0.8, 2) for name in columns]
        ax.set_xticks(range(len(columns)), headings, rotation=0 if is_roomy else 90)
        ax.tick_params(length=0, labelcolor=style.INK, labeltop=True, labelbottom=False)
        ax.xaxis.set_label_position("top")
        ax.set_xlabel(style.wrap(axis, width * 0.75))
        ax.spines["bottom"].set_visible(False)
        return figure

    return draw
