"""How length, winning score and margin are spread, and how far the halfway lead carries."""

from collections.abc import Mapping

import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.estimates import judge, shares
from sfsim.stats.metrics import HEALTH_BY_NAME
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums, count_rows, labelled_frame

_SPREAD = ("turns", "winning_score", "winning_margin")


def _tally_values(part: Part) -> dict[str, Sums]:
    return {name: count_rows({"value": HEALTH_BY_NAME[name].by_game(part)}) for name in _SPREAD}


def spread_of(total: Mapping[str, Sums]) -> pl.DataFrame:
    """The `games` at each `value` of each `metric`, their `share`, and the share `at_most`."""
    counts = labelled_frame(total, "metric").rename({"sum:rows": "games"})
    games = pl.col("games")
    return counts.cast({"value": pl.Int64, "games": pl.Int64}).with_columns(
        share=(games / games.sum()).over("metric"),
        at_most=(games.cum_sum() / games.sum()).over("metric"),
    )


def quantile(spread: pl.DataFrame, metric: str, share: float) -> int:
    """The least value that this share of the games do not pass."""
    return int(spread.filter(pl.col("at_most") >= share, metric=metric)["value"][0])


def _tally_lead(part: Part) -> Sums:
    return HEALTH_BY_NAME["halfway_leader_wins"].by_deal(part).tally()


def _halfway_lead(total: Sums, run: Played) -> pl.DataFrame:
    """One row: the win share of a sole leader at halfway, judged against the fair share."""
    return judge(shares(total.frame(), against=1 / run.players))


DISTRIBUTIONS = Statistic(_tally_values, lambda total, run: spread_of(total))
HALFWAY_LEAD = Statistic(_tally_lead, _halfway_lead)
