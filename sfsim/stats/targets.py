"""The figures that `tune` aims at, each with its interval and its `target`."""

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.health import estimate_metrics
from sfsim.stats.labels import ENDS_NAME
from sfsim.stats.metrics import HEALTH_METRICS, seat_metrics
from sfsim.stats.tickets import win_share_dealt

_INTERVAL = ("estimate", "low", "high", "count")


def seat_targets(run: StoredRun) -> pl.DataFrame:
    rows = estimate_metrics(run, seat_metrics(run.players))
    return rows.select("metric", "label", *_INTERVAL, target=1 / run.players)


def ticket_targets(run: StoredRun) -> pl.DataFrame:
    """In the edition's order. A ticket that was never dealt has a null estimate."""
    rows = win_share_dealt(run).sort("ticket")
    return rows.rename({"win_share_dealt": "estimate", "dealt": "count"}).select(
        pl.format("win_share_ticket_{}", "ticket").alias("metric"),
        ENDS_NAME.alias("label"),
        "points",
        *_INTERVAL,
        target=1 / run.players,
    )


def length_target(run: StoredRun, turns: float) -> pl.DataFrame:
    rows = estimate_metrics(run, [metric for metric in HEALTH_METRICS if metric.name == "turns"])
    return rows.select("metric", "label", *_INTERVAL, target=pl.lit(turns, pl.Float64))


def judge_targets(rows: pl.DataFrame, tolerance: float) -> pl.DataFrame:
    """Add the `miss`, whether it is `within` the tolerance, and whether the interval agrees."""
    miss, below, above = (pl.col(end) - pl.col("target") for end in ("estimate", "low", "high"))
    inside = (below >= -tolerance) & (above <= tolerance)
    outside = (below > tolerance) | (above < -tolerance)
    return rows.with_columns(
        miss=miss,
        within=(miss.abs() <= tolerance).fill_null(False),
        sure=(inside | outside).fill_null(False),
    )
