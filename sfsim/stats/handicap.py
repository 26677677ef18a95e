"""A seat's advantage in points: what it could give up and still win its fair share.

Finished games are scored again, so the bots do not adapt their play to the handicap.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import FEWEST_UNITS, Z, add_up


def handicaps(run: StoredRun) -> pl.DataFrame:
    """`seat`, `handicap`, `handicap_low` and `handicap_high`, each for that seat alone."""
    total = add_up(counts for part in run.parts() for counts in _count_margins(part))
    deals, fair = run.games // run.lineup.games_per_deal, 1 / run.players
    reach = Z * (fair * (1 - fair) / deals) ** 0.5
    rows = []
    for counts in total.partition_by("seat"):
        points, wins = _wins_by_handicap(counts)
        found = np.interp([-fair, -fair - reach, -fair + reach], -wins, points)
        rows.append((counts["seat"][0], *(found if deals >= FEWEST_UNITS else [None] * 3)))
    figures = dict.fromkeys(("handicap", "handicap_low", "handicap_high"), pl.Float64)
    return pl.DataFrame(rows, {"seat": pl.Int32, **figures}, orient="row")


def _count_margins(part: Part) -> Iterator[pl.DataFrame]:
    """For each seat, games and wins by its `margin` over its best rival."""
    seats = part.scan("players").select(pl.col("score").cast(pl.Int64), "win_share").collect()
    scores, wins = (column.to_numpy().reshape(-1, part.run.players) for column in seats)
    for seat in range(part.run.players):
        margin = scores[:, seat] - np.delete(scores, seat, axis=1).max(axis=1)
        games = pl.DataFrame({"margin": margin, "wins": wins[:, seat].astype(float)})
        sums = {"sum:games": pl.len().cast(pl.Int64), "sum:wins": pl.col("wins").sum()}
        yield games.group_by("margin").agg(**sums).select(pl.lit(seat + 1).alias("seat"), pl.all())


def _wins_by_handicap(counts: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Whole handicaps, and the win share left at each. Ties break as they were seen to."""
    margins = counts["margin"].to_numpy()
    points = np.arange(margins[0] - 1, margins[-1] + 2)
    share = np.zeros(len(points))
    share[margins - points[0]] = counts["sum:games"] / counts["sum:games"].sum()
    tied = counts.filter(margin=0)
    wins_ties = tied["sum:wins"].item() / tied["sum:games"].item() if len(tied) else 0.5
    return points, 1 - share.cumsum() + wins_ties * share
