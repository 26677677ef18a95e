"""The page of `sfsim compare`."""

from collections.abc import Sequence

import polars as pl

from sfsim.lab.compare import Comparison
from sfsim.lab.sides import Side
from sfsim.report.charts.dots import dots
from sfsim.report.page import Block, Chart, Note, Page, Section, Table, how_to_make_again
from sfsim.report.units import POINTS, Unit
from sfsim.stats.comparison import SEAT_SPREAD
from sfsim.stats.metrics import METRICS_NOTE
from sfsim.text.wording import listed

_IS_SEAT = pl.col("metric").str.starts_with("win_share_seat_")
_AT_COUNT = pl.format("{} players", "players")
_CHANGE = Unit(decimals=2, signed=True)
# The units that share a chart: its name, what it shows, how to write it, and its axis.
_CHARTS = {
    ("share",): ("shares", "shares", POINTS, "Change in percentage points"),
    ("turns", "points"): ("scores", "length and scores", _CHANGE, "Change in turns or points"),
    ("tickets", "times"): ("counts", "counts", _CHANGE, "Change in tickets or times"),
}


def compare_page(result: Comparison, command: str) -> Page:
    sections = [
        _section(result, side, f"variant-{number}")
        for number, side in enumerate(result.variants, 1)
    ]
    names = listed(side.name for side in result.variants[:3])
    title = names if len(result.variants) <= 3 else f"{len(result.variants)} house rules"
    trust = how_to_trust(result.notes[1:], result.edition.doubts, command)
    return Page(
        f"What changes: {title}",
        result.describe(),
        [*result.findings, *result.cautions(command)],
        [*sections, trust],
    )


def how_to_trust(notes: list[str], doubts: tuple[str, ...], command: str) -> Section:
    bots = "These findings belong to the bots that played. Other players may behave otherwise."
    blocks: list[Block] = [*notes, bots, *map(Note, (METRICS_NOTE, *doubts))]
    return Section("How far to trust it", [*blocks, *how_to_make_again(command)])


def metric_tables(
    rows: pl.DataFrame, name: str, keys: Sequence[str], figures: Sequence[str]
) -> list[Table]:
    """Shares and means apart, so that each column has one unit."""
    is_share, shown = pl.col("unit") == "share", (*keys, "label", *figures, "verdict")
    headings = {"label": "Metric", **{key: key for key in keys if key != "players"}}
    return [
        Table(f"{name}-{kind}", title, rows.filter(wanted), percent, shown, headings=headings)
        for kind, title, wanted, percent in (
            ("shares", "Every share", is_share, figures),
            ("means", "Every mean", ~is_share, ()),
        )
    ]


def _section(result: Comparison, side: Side, name: str) -> Section:
    rows = result.frame.filter(name=side.name)
    blocks: list[Block] = [_seats_chart(rows, name)]
    for units, look in _CHARTS.items():
        kind = rows.filter(pl.col("unit").is_in(units), ~_IS_SEAT).drop_nulls("difference")
        blocks.append(_changes_chart(kind, name, *look))
    figures = ("baseline", "variant", "difference", "low", "high")
    return Section(side.name, [*blocks, *metric_tables(rows, name, ["players"], figures)])


def _seats_chart(rows: pl.DataFrame, name: str) -> Chart:
    seats = pl.concat(
        rows.filter(_IS_SEAT).select(
            "players",
            count=_AT_COUNT,
            seat=pl.col("metric").str.replace("win_share_seat_", "Seat "),
            side=pl.lit(side.capitalize()),
            share=side,
            low=f"{side}_low",
            high=f"{side}_high",
            fair=1 / pl.col("players"),
        )
        for side in ("baseline", "variant")
    )
    gaps = rows.filter("changed", metric=SEAT_SPREAD)
    claims = [
        f"{word} with {listed(found['players'])} players"
        for word, verdict in (("fairer", "lower"), ("less fair", "higher"))
        if len(found := gaps.filter(verdict=verdict))
    ]
    title = f"Seats are {' but '.join(claims)}" if claims else "No change in fairness is flagged"
    drawing = dots(
        seats, "seat", "share", axis="Win share", reference="fair", group="count", series="side"
    )
    return Chart(f"{name}-seats", title, drawing, "With 95% intervals. The line is a fair share.")


def _changes_chart(
    rows: pl.DataFrame, name: str, suffix: str, what: str, unit: Unit, axis: str
) -> Chart:
    changed = rows.filter("changed").sort(-pl.col("difference").abs(), maintain_order=True)
    title = f"No change in {what} is flagged"
    if len(changed):
        top = changed.row(0, named=True)
        title = f"The largest change in {what}: {top['label']}, {unit(top['difference'])}"
    drawing = dots(
        rows.with_columns(at=_AT_COUNT),
        "label",
        "difference",
        unit=unit,
        axis=axis,
        reference=0.0,
        group="at",
        flagged="changed",
    )
    caption = "Variant less baseline, with paired 95% intervals. Filled dots are flagged."
    return Chart(f"{name}-{suffix}", title, drawing, caption)
