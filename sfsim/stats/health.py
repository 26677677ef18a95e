"""Is it a good game? Length, scores, margins, ties, stalls, blocking and comebacks."""

from collections.abc import Sequence

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import add_up, means, shares, tally
from sfsim.stats.findings import Findings, run_notes
from sfsim.stats.metrics import (
    METRICS_NOTE,
    Metric,
    health_metrics,
    measure_games,
)
from sfsim.stats.outcomes import row_unit
from sfsim.stats.readable import aligned, show_value


class _MixedUnits(Findings):
    @property
    def for_people(self) -> pl.DataFrame:
        """As text, since one column holds both shares and means."""
        figures = ("estimate", "low", "high")
        table = pl.DataFrame(
            {
                "metric": row["label"],
                **{name: show_value(row[name], row["unit"]) for name in figures},
                "games": row["count"],
            }
            for row in self.frame.iter_rows(named=True)
        )
        return aligned(table, *figures)


def health(run: StoredRun) -> Findings:
    metrics = health_metrics(run)
    optional = pl.col("metric").is_in([metric.name for metric in metrics if metric.omit_if_zero])
    is_absent = optional & pl.col("estimate").eq_missing(0) & (pl.col("high").fill_null(0) == 0)
    frame = estimate_metrics(run, metrics).filter(~is_absent)
    return _MixedUnits(frame, notes=(*run_notes(run), f"Intervals are 95%. {METRICS_NOTE}"))


def estimate_metrics(run: StoredRun, metrics: Sequence[Metric]) -> pl.DataFrame:
    """A row for each `metric`: `estimate`, `low`, `high`, `count` (games), `unit` and `label`."""
    total = add_up(_tally(part, metrics) for part in run.parts())
    is_share = pl.col("metric").is_in([m.name for m in metrics if m.unit == "share"])
    columns = ("metric", "estimate", "low", "high", "count")
    kinds = shares(total.filter(is_share)), means(total.filter(~is_share))
    estimates = pl.concat(kind.select(columns) for kind in kinds)
    return (
        label_metrics(metrics)
        .join(estimates, "metric", "left", maintain_order="left")
        .select(*columns, "unit", "label")
    )


def label_metrics(metrics: Sequence[Metric]) -> pl.DataFrame:
    return pl.DataFrame({"metric": m.name, "label": m.label, "unit": m.unit} for m in metrics)


def _tally(part: Part, metrics: Sequence[Metric]) -> pl.LazyFrame:
    games = measure_games(part, metrics)
    return pl.concat(
        tally(games, pl.nth(at), unit=row_unit(part.run)).with_columns(metric=pl.lit(metric.name))
        for at, metric in enumerate(metrics, 1)
    )
