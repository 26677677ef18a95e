"""How length, winning score and margin are spread, and how far the halfway lead carries."""

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.metrics import HEALTH_METRICS, measure_games
from sfsim.stats.outcomes import row_unit

_METRICS = {metric.name: metric for metric in HEALTH_METRICS}
_SPREAD = ("turns", "winning_score", "winning_margin")


def distributions(run: StoredRun) -> pl.DataFrame:
    """The `games` at each `value` of each `metric`, their `share`, and the share `at_most`."""
    metrics = [_METRICS[name] for name in _SPREAD]
    total = add_up(
        measure_games(part, metrics)
        .unpivot(_SPREAD, variable_name="metric")
        .group_by("metric", pl.col("value").cast(pl.Int64))
        .agg(pl.len().cast(pl.Int64).alias("sum:games"))
        for part in run.parts()
    )
    games = pl.col("games")
    return total.rename({"sum:games": "games"}).with_columns(
        share=games / run.games, at_most=games.cum_sum().over("metric") / run.games
    )


def quantile(spread: pl.DataFrame, metric: str, share: float) -> int:
    """The least value that this share of the games do not pass."""
    return int(spread.filter(pl.col("at_most") >= share, metric=metric)["value"][0])


def halfway_lead(run: StoredRun) -> pl.DataFrame:
    """One row: the win share of a sole leader at halfway, judged against the fair share."""
    metric = _METRICS["halfway_leader_wins"]
    total = add_up(
        tally(measure_games(part, [metric]), metric.name, unit=row_unit(run))
        for part in run.parts()
    )
    return judge(shares(total, against=1 / run.players))
