"""Does placing the spare stacks make up for the placers' seats?"""

from collections.abc import Sequence
from enum import StrEnum

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import FEWEST_UNITS, PRACTICAL_SHARE, judge, largest_effect, shares
from sfsim.stats.joint_share import Seats, joint_gain, joint_share
from sfsim.stats.statistic import Played, Request, Results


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
    placers = placer_seats(experiment[0])
    share, gain = joint_share(placers), joint_gain(placers)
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
        totals += [_labelled(results.of(s, *runs), runs[-1]) for s, runs in levels]
        gains += [_labelled(results.of(s, *runs), runs[-1]) for s, runs in changes]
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


def _labelled(row: pl.DataFrame, run: Played) -> pl.DataFrame:
    placement = run.edition.rules["souvenir_placement"]
    return row.select(
        pl.lit(run.players).alias("players"), pl.lit(placement).alias("placement"), pl.all()
    )
