"""Is it a good game? Length, scores, margins, ties, stalls, blocking and comebacks."""

from collections.abc import Mapping, Sequence

import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.estimates import means, shares
from sfsim.stats.findings import Findings
from sfsim.stats.metrics import HEALTH_METRICS, METRICS_NOTE, Metric, tally_metrics
from sfsim.stats.readable import aligned, show_value
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums, labelled_frame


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


def _tally(part: Part) -> dict[str, Sums]:
    return tally_metrics(part, HEALTH_METRICS)


def _finish(total: Mapping[str, Sums], run: Played) -> Findings:
    optional = pl.col("metric").is_in([m.name for m in HEALTH_METRICS if m.omit_if_zero])
    is_absent = optional & pl.col("estimate").eq_missing(0) & (pl.col("high").fill_null(0) == 0)
    frame = estimate_metrics(total, HEALTH_METRICS).filter(~is_absent)
    return _MixedUnits(frame, notes=(f"Intervals are 95%. {METRICS_NOTE}",))


def estimate_metrics(sums: Mapping[str, Sums], metrics: Sequence[Metric]) -> pl.DataFrame:
    """A row for each `metric` that was tallied: `estimate`, `low`, `high`, `count` (games), `unit`
    and `label`."""
    total = labelled_frame(sums, "metric")
    is_share = pl.col("metric").is_in([m.name for m in metrics if m.unit == "share"])
    columns = ("metric", "estimate", "low", "high", "count")
    kinds = shares(total.filter(is_share)), means(total.filter(~is_share))
    estimates = pl.concat(kind.select(columns) for kind in kinds)
    labels = pl.DataFrame({"metric": m.name, "label": m.label, "unit": m.unit} for m in metrics)
    return labels.join(estimates, "metric", maintain_order="left").select(*columns, "unit", "label")


HEALTH = Statistic(_tally, _finish)
