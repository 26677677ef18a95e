"""The page and plots of `sfsim sweep`."""

from collections.abc import Sequence

import polars as pl

from sfsim.lab.sweep import MAIN_METRICS, Sweep
from sfsim.report import style
from sfsim.report.charts.curves import curves
from sfsim.report.charts.matrix import matrix
from sfsim.report.compare_page import how_to_trust, metric_tables
from sfsim.report.page import Block, Chart, Page, Section
from sfsim.report.units import PERCENT, PRECISE, Unit
from sfsim.text.wording import listed

_WHAT_IS_DRAWN = "Bands are 95% intervals."
_FIGURES = ("estimate", "low", "high", "difference")


def sweep_page(result: Sweep, metrics: Sequence[str], command: str) -> Page:
    """Without `metrics`, the main ones are drawn."""
    sections = []
    for rows in result.frame.partition_by("players"):
        players = rows["players"][0]
        blocks: list[Block] = []
        if not metrics and len(result.keys) == 1:
            blocks.append(_seats_chart(rows, result.keys[0], players))
        for number, metric in enumerate(metrics or _main_metrics(rows), 1):
            if len(drawn := rows.filter(metric=metric).drop_nulls("estimate")):
                name = metric if metric.isascii() and metric.isidentifier() else f"metric-{number}"
                blocks.append(_chart(drawn, result.keys, f"{name}-{players}-players"))
        blocks += metric_tables(rows, f"{players}-players", result.keys, _FIGURES)
        sections.append(Section(f"{players} players", blocks))
    trust = how_to_trust(result.notes[1:], result.baseline.edition.doubts, command)
    title = f"A sweep of {listed(result.keys)}"
    return Page(
        title, result.describe(), [*result.findings, *result.cautions(command)], [*sections, trust]
    )


def _main_metrics(rows: pl.DataFrame) -> list[str]:
    """Stalls are drawn only if there are any."""
    stalls = rows.filter(pl.col("estimate") > 0, metric="stalls").height
    bots = [name for name in rows["metric"].unique(maintain_order=True) if "_bot_" in name]
    return [*bots, *(name for name in MAIN_METRICS if stalls or name != "stalls")]


def _seats_chart(rows: pl.DataFrame, key: str, players: int) -> Chart:
    seats = rows.filter(pl.col("metric").str.starts_with("win_share_seat_")).with_columns(
        _axis(rows, key), seat=pl.col("metric").str.replace("win_share_seat_", "Seat ")
    )
    moved = seats.filter("changed")["seat"].unique().sort().str.to_lowercase()
    title = f"{key} moves the win share of {listed(moved)}"
    drawing = curves(
        seats, key, "estimate", series="seat", axis="Win share", x_axis=key, reference=1 / players
    )
    return Chart(
        f"seats-{players}-players",
        title if len(moved) else "No change in a seat's win share is flagged",
        drawing,
        f"{_WHAT_IS_DRAWN} The line is a fair share.",
        png=True,
    )


def _chart(rows: pl.DataFrame, keys: Sequence[str], name: str) -> Chart:
    label, baseline = rows["label"][0], rows["baseline"][0]
    unit = PERCENT if rows["unit"][0] == "share" else PRECISE
    axis, key = label[0].upper() + label[1:], keys[0]
    title = f"No change in {label} is flagged"
    if rows["changed"].any():
        least, most = (unit(rows["estimate"].sort()[end]) for end in (0, -1))
        title = f"{axis}: from {least} to {most}"
    caption = f"{_WHAT_IS_DRAWN} The line is the baseline."
    second = keys[1] if len(keys) > 1 else None
    if second:
        rows = rows.with_columns(pl.format(f"{second} = {{}}", second).alias(second))
    if second and rows[second].n_unique() > len(style.SERIES):
        drawing = _grid(rows, key, second, unit, baseline)
        return Chart(name, title, drawing, "Blue is above the baseline, orange below.", png=True)
    drawing = curves(
        rows.with_columns(_axis(rows, key)),
        key,
        "estimate",
        series=second,
        unit=unit,
        axis=axis,
        x_axis=key,
        reference=baseline,
    )
    return Chart(name, title, drawing, caption, png=True)


def _grid(
    rows: pl.DataFrame, across: str, down: str, unit: Unit, baseline: float | None
) -> style.Drawing:
    """For more values of the second key than lines could be told apart."""
    return matrix(rows, down, across, "estimate", middle=baseline or 0, unit=unit, axis=across)


def _axis(rows: pl.DataFrame, key: str) -> pl.Expr:
    return pl.col(key) if rows.schema[key].is_numeric() else pl.col(key).cast(pl.String)
