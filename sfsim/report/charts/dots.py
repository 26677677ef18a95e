"""Estimates as dots on their intervals, a row each."""

from collections.abc import Iterator
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sfsim.arguments import checked
from sfsim.report import style
from sfsim.report.units import PERCENT, Unit

_VALUES_WIDTH = 0.55  # inches, for the numbers on the right
_GAP = 0.07


@checked
def dots(
    frame: pl.DataFrame,
    label: str,
    value: str,
    *,
    detail: str | None = None,
    low: str = "low",
    high: str = "high",
    unit: Unit = PERCENT,
    axis: str = "",
    reference: float | str | None = None,
    group: str | None = None,
    series: str | None = None,
    flagged: str | None = "flagged",
) -> style.Drawing:
    """Rows run down in the frame's order, under a heading for each `group`. A label may have a
    `detail`, on a line of its own.

    `reference` is a number, or a column if it differs by group. Rows with one label and different
    `series` are drawn together. Otherwise `flagged` rows are coloured by their side of the line.
    """
    rows = frame.select(
        label=pl.col(label).cast(pl.String),
        detail=pl.col(detail) if detail else pl.lit(""),
        value=value,
        low=low,
        high=high,
        reference=pl.col(reference) if isinstance(reference, str) else pl.lit(reference),
        group=pl.col(group) if group else pl.lit(""),
        series=pl.col(series) if series else pl.lit(""),
        flagged=pl.col(flagged) if flagged and flagged in frame.columns else pl.lit(None),
    )
    names = rows["series"].unique(maintain_order=True).to_list() if series else []

    def draw(width: float) -> Figure:
        figure, ax = style.new_axes(width, 1)
        room = min(width * 0.46, 3.3)
        depth, ticks = 0.0, []
        for part in rows.partition_by("group"):
            if heading := style.wrap(part["group"][0], width - 0.2, 2):
                depth += (heading.count("\n") + 1) * style.LINE + _GAP * (2 if depth else 1)
                _write_heading(figure, ax, heading, depth)
            top = depth
            for alike in _by_label(part, together=bool(series)):
                lines = (style.wrap(alike[0][key], room) for key in ("label", "detail"))
                text = "\n".join(filter(None, lines))
                height = max(text.count("\n") + 1, len(alike)) * style.LINE + _GAP * (
                    1 + bool(detail or series)
                )
                ticks.append((depth + height / 2, text))
                for at, row in enumerate(alike):
                    offset = (at - (len(alike) - 1) / 2) * style.LINE
                    _draw_row(ax, row, ticks[-1][0] + offset, _look(row, names), unit)
                depth += height
            if (line := part["reference"][0]) is not None:
                ax.plot([line, line], [top, depth], color=style.INK, lw=0.8, zorder=2)
        ax.set_yticks([y for y, _ in ticks], [text for _, text in ticks], color=style.INK)
        ax.set_ylim(max(depth, style.LINE) + _GAP / 2, 0)
        ax.margins(x=0.06)
        ax.grid(axis="x")
        style.scale_axis(ax.xaxis, unit, axis, width - room - _VALUES_WIDTH + 0.3)
        axis_lines = ax.get_xlabel().count("\n") + bool(axis)
        figure.set_size_inches(width, depth + 0.5 + axis_lines * style.LINE)
        if names:
            handles = [Line2D([], [], ms=5, **style.series_look(at)) for at in range(len(names))]
            style.add_key(figure, handles, names)
        return figure

    return draw


def _by_label(rows: pl.DataFrame, *, together: bool) -> Iterator[list[dict[str, Any]]]:
    for part in rows.partition_by("label") if together else rows.iter_slices(1):
        yield part.to_dicts()


def _write_heading(figure: Figure, ax: Axes, heading: str, depth: float) -> None:
    at_left_edge = (figure.transFigure, ax.transData)
    text = ax.annotate(heading, (0.006, depth - 0.02), xycoords=at_left_edge, va="bottom")
    text.set(fontweight="bold", in_layout=False, bbox={"fc": "white", "ec": "none", "pad": 1})


def _look(row: dict[str, Any], series: list[Any]) -> dict[str, Any]:
    if series:
        return style.series_look(series.index(row["series"]))
    if row["flagged"] is False:
        return {"color": style.GREY, "marker": "o", "mfc": "white"}
    is_below = row["flagged"] and row["reference"] is not None and row["value"] < row["reference"]
    return {"color": style.ORANGE if is_below else style.BLUE, "marker": "o"}


def _draw_row(ax: Axes, row: dict[str, Any], y: float, look: dict[str, Any], unit: Unit) -> None:
    if row["low"] is not None and row["high"] is not None:
        ends = [row["low"], row["high"]]
        ax.plot(ends, [y, y], color=look["color"], lw=1.4, marker="|", ms=7, mew=1, zorder=3)
    if row["value"] is not None:
        ax.plot(row["value"], y, ms=4.5, zorder=4, **look)
    beside = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
    ax.annotate(unit(row["value"]), (1, y), (36, 0), ha="right", va="center", **beside)  # type: ignore[arg-type]
