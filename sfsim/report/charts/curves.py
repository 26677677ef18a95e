"""Estimates along an axis, with their intervals as bands."""

import polars as pl
from matplotlib.figure import Figure

from sfsim.arguments import checked
from sfsim.report import style
from sfsim.report.units import NUMBER, PERCENT, Unit

_MOST_MARKERS = 25


@checked
def curves(
    frame: pl.DataFrame,
    x: str,
    value: str,
    *,
    low: str = "low",
    high: str = "high",
    series: str | None = None,
    unit: Unit = PERCENT,
    x_unit: Unit = NUMBER,
    axis: str = "",
    x_axis: str = "",
    reference: float | None = None,
) -> style.Drawing:
    """A line for each `series`. An `x` that is not a number is spaced evenly, in its order."""
    steps = [] if frame.schema[x].is_numeric() else frame[x].unique(maintain_order=True).to_list()
    place = pl.col(x).replace_strict(steps, range(len(steps))) if steps else pl.col(x)
    rows = frame.with_columns(place.alias("_x"), pl.col(value, low, high).cast(pl.Float64))
    parts = rows.partition_by(series) if series else [rows]

    def draw(width: float) -> Figure:
        figure, ax = style.new_axes(width, 2.1 + width / 7)
        lines = []
        for number, part in enumerate(parts):
            along, middle, *band = (part.sort("_x")[name] for name in ("_x", value, low, high))
            look = style.series_look(number)
            ax.fill_between(along, band[0], band[1], color=look["color"], alpha=0.18, lw=0)
            if len(part) == 1:
                ax.vlines(along, band[0], band[1], color=look["color"])
            lines += ax.plot(along, middle, lw=1.6, ms=4 * (len(part) <= _MOST_MARKERS), **look)
        if reference is not None:
            ax.axhline(reference, color=style.INK, lw=0.8)
        ax.grid(axis="y")
        ax.set_title(style.wrap(axis, width - 0.6), color=style.MUTED, fontweight="normal")
        style.scale_axis(ax.yaxis, unit, "", 3.5)
        style.scale_axis(ax.xaxis, x_unit, x_axis, width - 0.6, whole=frame.schema[x].is_integer())
        if steps:
            room = (width - 0.8) / len(steps)
            ax.set_xticks(range(len(steps)), [style.wrap(step, room) for step in steps])
        if series and lines:
            style.add_key(figure, lines, [part[series][0] for part in parts])
        return figure

    return draw
