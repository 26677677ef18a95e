"""Does placing the spare stacks make up for the placers' seats?"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache, partial

import numpy as np
import polars as pl

from sfsim.runs.parts import Part
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import allow_for_rare_changes
from sfsim.stats.estimates import (
    FEWEST_UNITS,
    PRACTICAL_SHARE,
    differences,
    judge,
    largest_effect,
    shares,
)
from sfsim.stats.moments import PerDeal
from sfsim.stats.outcomes import by_seat
from sfsim.stats.statistic import Played, Request, Results, Statistic
from sfsim.stats.sums import WIN, Sums

Seats = tuple[int, ...]


class Balance(StrEnum):
    UNDER = "under"
    OVER = "over"
    EXACT = "exact"  # surely within the practical size of fair
    UNCLEAR = "unclear"


def placer_seats(run: StoredRun) -> Seats:
    """Those of its first game, which are those of all."""
    first = run.manifest.shards[0].games[:1]
    seats = run.scan_games("placements", first).select(pl.col("seat").unique())
    return tuple(sorted(seats.collect().to_series()))


def compensation_needs(experiment: Sequence[StoredRun]) -> tuple[list[Request], list[Request]]:
    """What `compensation` asks for: each run's joint share, and the gain over each control."""
    share, gain = _statistics(placer_seats(experiment[0]))
    chosen, *others = experiment
    return [(share, [run]) for run in experiment], [(gain, [chosen, other]) for other in others]


def compensation(experiments: Sequence[Sequence[StoredRun]], results: Results) -> pl.DataFrame:
    """A row for each run: the placers' joint `win_share`, judged against their `fair` share.

    An experiment is a run in which the placers choose, then the same line-up under other rules of
    `placement`. Those have the `gain` from choosing, paired by deal.
    """
    totals, gains = [], []
    for experiment in experiments:
        levels, changes = compensation_needs(experiment)
        totals += [results.of(statistic, *runs) for statistic, runs in levels]
        gains += [results.of(statistic, *runs) for statistic, runs in changes]
    judged = judge(shares(pl.concat(totals), against=pl.col("fair")))
    balance = (
        pl.when(pl.col("flagged") & (pl.col("effect") > 0))
        .then(pl.lit(Balance.OVER.value))
        .when("flagged")
        .then(pl.lit(Balance.UNDER.value))
        .when(pl.col("units") >= FEWEST_UNITS, largest_effect() <= PRACTICAL_SHARE)
        .then(pl.lit(Balance.EXACT.value))
        .otherwise(pl.lit(Balance.UNCLEAR.value))
    )
    frame = judged.with_columns(balance=balance).drop("p_value")
    if gains:
        frame = frame.join(
            pl.concat(gains), ["players", "placement"], "left", maintain_order="left"
        )
    return frame.rename({"estimate": "win_share", "count": "games"})


def _labels(run: Played) -> dict[str, pl.Expr]:
    placement = run.edition.rules["souvenir_placement"]
    return {"players": pl.lit(run.players), "placement": pl.lit(placement)}


@cache
def _statistics(placers: Seats) -> tuple[Statistic[pl.DataFrame], Statistic[pl.DataFrame]]:
    """The same objects each time, by which `Results` knows them."""
    share = Statistic(partial(_tally_share, placers), partial(_total, placers))
    return share, Statistic(partial(_tally_gain, placers), _gain)


def _joint_share(placers: Seats, part: Part) -> PerDeal:
    wins = by_seat(part, "win_share")[np.array(placers, np.intp) - 1].sum(axis=0)
    return PerDeal.of(wins, None, part.lineup.games_per_deal, WIN)


def _tally_share(placers: Seats, part: Part) -> Sums:
    return _joint_share(placers, part).tally()


def _total(placers: Seats, total: Sums, run: Played) -> pl.DataFrame:
    return total.frame().with_columns(**_labels(run), fair=pl.lit(len(placers) / run.players))


def _tally_gain(placers: Seats, *parts: Part | None) -> Sums:
    found = [_joint_share(placers, part) if part else None for part in parts]
    chosen, other = (deals or next(filter(None, found)).absent() for deals in found)
    return chosen.tally_against(other)


def _gain(total: Sums, chosen: Played, other: Played) -> pl.DataFrame:
    return allow_for_rare_changes(differences(total.frame())).select(
        gain="difference", gain_low="low", gain_high="high", **_labels(other)
    )
