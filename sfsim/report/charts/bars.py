"""Distributions, and wholes made of parts."""

from collections.abc import Collection, Mapping

import polars as pl
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sfsim.arguments import checked
from sfsim.report import style
from sfsim.report.units import COUNT, NUMBER, PERCENT, WHOLE_PERCENT, Unit


@checked
def histogram(
    frame: pl.DataFrame, x: str, share: str, *, series: str | None = None, axis: str = ""
) -> style.Drawing:
    """The `share` at each whole `x`, with a panel for each `series`, on one scale."""
    parts = frame.partition_by(series) if series else [frame]

    def draw(width: float) -> Figure:
        height = 0.55 + len(parts) * (1.5 if len(parts) == 1 else 0.95)
        figure = Figure(figsize=(width, height), layout="constrained")
        panels = figure.subplots(len(parts), sharex=True, sharey=True, squeeze=False)[:, 0]
        for ax, part in zip(panels, parts, strict=True):
            shares = dict(part.select(x, share).iter_rows())
            steps = range(min(shares), max(shares) + 2)
            heights = [shares.get(step, 0) for step in steps[:-1]]
            ax.stairs(heights, [step - 0.5 for step in steps], fill=True, color=style.BLUE)
            ax.grid(axis="y")
            style.scale_axis(ax.yaxis, PERCENT, "", 1)
            if series:
                ax.set_title(style.wrap(part[series][0], width - 0.6, 1), pad=3)
        style.scale_axis(panels[-1].xaxis, COUNT, axis, width - 0.6, whole=True)
        return figure

    return draw


@checked
def stacked_bars(
    frame: pl.DataFrame, label: str, part: str, value: str, *, unit: Unit = NUMBER, axis: str = ""
) -> style.Drawing:
    """A bar for each `label`, made of its parts. Negative parts go to the left of zero."""
    bars = frame.drop_nulls(value).partition_by(label)
    names = frame[part].unique(maintain_order=True).to_list()
    colours = {name: style.series_look(at)["color"] for at, name in enumerate(names)}
    longest = max((sum(map(abs, bar[value])) for bar in bars), default=0)

    def draw(width: float) -> Figure:
        figure, ax = style.new_axes(width, 0.65 + 0.38 * len(bars))
        for y, bar in enumerate(bars):
            ends = {True: 0.0, False: 0.0}
            for name, size in bar.select(part, value).iter_rows():
                start = ends[size > 0]
                ends[size > 0] += size
                ax.barh(y, size, 0.72, start, color=colours[name], ec="white", lw=0.8)
                if abs(size) * width * 0.65 > longest * 0.07 * len(unit(size)):
                    ink = "white" if colours[name] in (style.BLUE, style.INK) else "black"
                    ax.text(start + size / 2, y, unit(size), ha="center", va="center", color=ink)
        labels = [style.wrap(bar[label][0], width * 0.3, 2) for bar in bars]
        ax.set_yticks(range(len(bars)), labels, color=style.INK)
        ax.invert_yaxis()
        style.scale_axis(ax.xaxis, unit, axis, width * 0.7)
        style.add_key(figure, [Patch(color=colour) for colour in colours.values()], names)
        return figure

    return draw


def small_bars(
    heading: str,
    shares: Mapping[str, float],
    fair: float | None = None,
    stress: Collection[str] = (),
) -> style.Drawing:
    """A few shares at a glance. Only those in `stress` are coloured, by their side of `fair`."""
    longest = max([*shares.values(), fair or 0]) or 1

    def colour(label: str) -> str:
        side = style.ORANGE if shares[label] < (fair or 0) else style.BLUE
        return side if label in stress else style.GREY

    def draw(width: float) -> Figure:
        height = 0.24 + 0.18 * len(shares)
        figure, left = Figure(figsize=(width, height)), 1.05 / width
        ax = figure.add_axes((left, 0, 1 - left - 0.42 / width, 1 - 0.22 / height))
        ax.barh(range(len(shares)), [*shares.values()], 0.7, color=[*map(colour, shares)])
        for y, (label, share) in enumerate(shares.items()):
            for x, text in ((-0.05, style.wrap(label, 1.15, 1)), (1.39, WHOLE_PERCENT(share))):
                ax.text(x, y, text, transform=ax.get_yaxis_transform(), ha="right", va="center")
        if fair is not None:
            ax.axvline(fair, color=style.INK, lw=0.9)
        ax.set(xlim=(0, longest * 1.02), ylim=(len(shares) - 0.5, -0.5))
        ax.set_axis_off()
        figure.text(
            0.995, 1 - 0.04 / height, heading, color=style.MUTED, ha="right", va="top", size=8
        )
        return figure

    return draw
