"""What changed between two runs on the same deals, metric by metric."""

import math
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats import spreads
from sfsim.stats.effects import allow_for_rare_changes
from sfsim.stats.estimates import Z, add_up, differences, judge, tally_pairs
from sfsim.stats.findings import Row, at_most, points_at_most
from sfsim.stats.health import estimate_metrics
from sfsim.stats.metrics import (
    HEALTH_METRICS,
    PRACTICAL,
    Metric,
    bot_metrics,
    health_metrics,
    measure_games,
    seat_metrics,
)

SEAT_SPREAD, TICKET_SPREAD = "seat_spread", "ticket_spread"
SPREADS = {SEAT_SPREAD: "gap from best seat to worst", TICKET_SPREAD: "spread of ticket strength"}

_FIGURES = (
    *(f"{side}{end}" for side in ("baseline", "variant") for end in ("", "_low", "_high")),
    *("difference", "low", "high", "p_value"),
)
_SCHEMA = {
    **dict.fromkeys(("metric", "label", "unit"), pl.String),
    **dict.fromkeys(_FIGURES, pl.Float64),
    "units": pl.Int64,
}
_FIRST_COLUMNS = ("metric", "baseline", "variant", "difference", "low", "high", "changed")


def compare_runs(baseline: StoredRun, variant: StoredRun) -> pl.DataFrame:
    """A row for each metric, for `judge_changes`. The runs differ only in their editions."""
    bots = [bot.name for bot in baseline.lineup.bots]
    seats = seat_metrics(baseline.players)
    others = [*bot_metrics(bots if len(bots) > 1 else []), *health_metrics(baseline)]
    paired = _paired_means(baseline, variant, [*seats, *others])
    rows = [paired[: len(seats)], _spread(SEAT_SPREAD, baseline, variant), paired[len(seats) :]]
    if all("tickets" in run.tables for run in (baseline, variant)):
        rows.append(_spread(TICKET_SPREAD, baseline, variant))
    return pl.concat(rows).with_columns(
        players=pl.lit(baseline.players, pl.Int64), games=pl.lit(baseline.games, pl.Int64)
    )


def judge_changes(changes: pl.DataFrame) -> pl.DataFrame:
    """Add `changed` and `verdict`, with Holm's correction over all the rows at once."""
    optional = [metric.name for metric in HEALTH_METRICS if metric.omit_if_zero]
    is_zero = ((pl.col("baseline") == 0) & (pl.col("variant") == 0)).all().over("metric")
    rows = changes.filter(~(pl.col("metric").is_in(optional) & is_zero)).with_columns(
        effect="difference", practical=pl.col("unit").replace_strict(PRACTICAL)
    )
    judged = judge(rows, pl.col("practical")).rename({"flagged": "changed"})
    verdicts = pl.Series("verdict", map(_verdict, judged.iter_rows(named=True)), pl.String)
    rest = pl.exclude(*_FIRST_COLUMNS, "effect", "p_value", "units")
    return judged.select(*_FIRST_COLUMNS, verdicts, rest, count="units")


def largest_change(rows: Sequence[Row]) -> str:
    """The x of "no difference larger than x", rounded up. For shares it is in points."""
    bound = max(max(-row["low"], row["high"]) for row in rows)
    return points_at_most(bound) if rows[0]["unit"] == "share" else at_most(bound, 2)


def games_for_precision(baseline: StoredRun, variant: StoredRun, precision: float) -> int:
    """From a pilot: the games that bring each change in a win share to within ± `precision`."""
    bots = [bot.name for bot in baseline.lineup.bots]
    rows = _paired_means(baseline, variant, [*seat_metrics(baseline.players), *bot_metrics(bots)])
    reach = rows.select(((pl.col("high") - pl.col("low")) / 2).max()).item()
    variance = (reach / Z) ** 2 * baseline.games
    # Changes are at most 1 in size, which bounds how far the pilot's variance may be off.
    cautious = variance + Z * math.sqrt(variance / baseline.games) + Z**2 / baseline.games
    return math.ceil(Z**2 * cautious / precision**2)


def _verdict(row: Row) -> str:
    if row["changed"]:
        return "higher" if row["difference"] > 0 else "lower"
    if row["p_holm"] is None:
        return "too few games" if row["units"] else "does not apply"
    return f"within ±{largest_change([row])}"


def _paired_means(baseline: StoredRun, variant: StoredRun, metrics: list[Metric]) -> pl.DataFrame:
    total = add_up(_tally(part, Part(variant, part.games), metrics) for part in baseline.parts())
    frame = differences(total).drop("baseline", "variant")
    for side, run in (("variant", variant), ("baseline", baseline)):
        names = {"estimate": side, "low": f"{side}_low", "high": f"{side}_high"}
        level = estimate_metrics(run, metrics).rename(names).drop("count")
        frame = level.join(frame, "metric", maintain_order="left")
    if not _same_rules(baseline, variant):
        frame = allow_for_rare_changes(frame, pl.col("unit") == "share")
    return frame.select(*_SCHEMA)


def _tally(baseline: Part, variant: Part, metrics: Sequence[Metric]) -> pl.LazyFrame:
    before, after = measure_games(baseline, metrics), measure_games(variant, metrics)
    return pl.concat(
        tally_pairs(before, after, pl.nth(at)).with_columns(metric=pl.lit(metric.name))
        for at, metric in enumerate(metrics, 1)
    )


def _same_rules(baseline: StoredRun, variant: StoredRun) -> bool:
    first, second = baseline.manifest, variant.manifest
    # An older run's manifest lacks the later keys, which its edition has at their defaults.
    is_same_deal = (first.board, first.seed) == (second.board, second.seed)
    return is_same_deal and baseline.edition.rules == variant.edition.rules


def _spread(name: str, baseline: StoredRun, variant: StoredRun) -> pl.DataFrame:
    change: spreads.SpreadChange | None = getattr(spreads, name)(baseline, variant)
    deals = baseline.games // baseline.lineup.games_per_deal
    row: dict[str, Any] = {"metric": name, "label": SPREADS[name], "unit": "share", "units": deals}
    if change is not None:
        before, after, difference, p_value = astuple(change)
        figures = (round(float(figure), 12) for figure in (*before, *after, *difference, p_value))
        row |= zip(_FIGURES, figures, strict=True)
    elif name == TICKET_SPREAD and not _deals_tickets(baseline, variant):
        row["units"] = 0
    frame = pl.DataFrame([row], _SCHEMA)
    return frame if _same_rules(baseline, variant) else allow_for_rare_changes(frame)


def _deals_tickets(*runs: StoredRun) -> bool:
    return all(run.edition.rules["opening_tickets"] for run in runs)
