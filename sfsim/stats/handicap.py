"""A seat's advantage in points: what it could give up and still win its fair share.

Finished games are scored again, so the bots do not adapt their play to the handicap.
"""

import numpy as np
import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.estimates import FEWEST_UNITS, Z
from sfsim.stats.outcomes import by_seat, top_two
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums, count_rows


def _tally(part: Part) -> Sums:
    """For each seat, games and wins by its `margin` over its best rival."""
    scores, wins = by_seat(part, "score"), by_seat(part, "win_share")
    best, second = top_two(scores)
    margins = scores - best + (scores == best) * (best - second)
    seats = np.arange(1, len(scores) + 1).repeat(len(part.games))
    return count_rows({"seat": seats, "margin": margins.ravel()}, wins.ravel())


def _finish(total: Sums, run: Played) -> pl.DataFrame:
    """`seat`, `handicap`, `handicap_low` and `handicap_high`, each for that seat alone."""
    deals, fair = run.games // run.lineup.games_per_deal, 1 / run.players
    reach = Z * (fair * (1 - fair) / deals) ** 0.5
    rows = []
    for counts in total.frame().partition_by("seat"):
        points, wins = _wins_by_handicap(counts)
        found = np.interp([-fair, -fair - reach, -fair + reach], -wins, points)
        rows.append((counts["seat"][0], *(found if deals >= FEWEST_UNITS else [None] * 3)))
    figures = dict.fromkeys(("handicap", "handicap_low", "handicap_high"), pl.Float64)
    return pl.DataFrame(rows, {"seat": pl.Int32, **figures}, orient="row")


def _wins_by_handicap(counts: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Whole handicaps, and the win share left at each. Ties break as they were seen to."""
    margins = counts["margin"].to_numpy()
    points = np.arange(margins[0] - 1, margins[-1] + 2)
    share = np.zeros(len(points))
    share[margins - points[0]] = counts["sum:rows"] / counts["sum:rows"].sum()
    tied = counts.filter(margin=0)
    wins_ties = tied["sum:wins"].item() / tied["sum:rows"].item() if len(tied) else 0.5
    return points, 1 - share.cumsum() + wins_ties * share


HANDICAPS = Statistic(_tally, _finish)
