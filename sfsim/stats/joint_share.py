"""The share of the wins that some seats have between them, and how other rules change it."""

from functools import cache, partial

import numpy as np
import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.effects import allow_for_rare_changes
from sfsim.stats.estimates import differences
from sfsim.stats.moments import PerDeal
from sfsim.stats.outcomes import by_seat
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import WIN, Sums

Seats = tuple[int, ...]


@cache  # `Results` knows a statistic by its identity
def joint_share(seats: Seats) -> Statistic[pl.DataFrame]:
    """One row of sums, for `shares`, with the seats' `fair` share."""
    return Statistic(partial(_tally_share, seats), partial(_total, seats))


@cache
def joint_gain(seats: Seats) -> Statistic[pl.DataFrame]:
    """One row: their `gain` in the first run over the second, paired by deal."""
    return Statistic(partial(_tally_gain, seats), _gain)


def _by_deal(seats: Seats, part: Part) -> PerDeal:
    wins = by_seat(part, "win_share")[np.array(seats, np.intp) - 1].sum(axis=0)
    return PerDeal.of(wins, None, part.lineup.games_per_deal, WIN)


def _tally_share(seats: Seats, part: Part) -> Sums:
    return _by_deal(seats, part).tally()


def _total(seats: Seats, total: Sums, run: Played) -> pl.DataFrame:
    return total.frame().with_columns(fair=pl.lit(len(seats) / run.players))


def _tally_gain(seats: Seats, *parts: Part | None) -> Sums:
    found = [_by_deal(seats, part) if part else None for part in parts]
    first, second = (deals or next(filter(None, found)).absent() for deals in found)
    return first.tally_against(second)


def _gain(total: Sums, *runs: Played) -> pl.DataFrame:
    changes = allow_for_rare_changes(differences(total.frame()))
    return changes.select(gain="difference", gain_low="low", gain_high="high")
