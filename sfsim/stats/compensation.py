"""Does placing the spare stacks make up for the placers' seats?"""

from collections.abc import Sequence
from enum import StrEnum

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.effects import allow_for_rare_changes
from sfsim.stats.estimates import (
    FEWEST_UNITS,
    PRACTICAL_SHARE,
    add_up,
    differences,
    judge,
    largest_effect,
    shares,
    tally,
    tally_pairs,
)
from sfsim.stats.outcomes import row_unit


class Balance(StrEnum):
    UNDER = "under"
    OVER = "over"
    EXACT = "exact"  # surely within the practical size of fair
    UNCLEAR = "unclear"


def placer_seats(run: StoredRun) -> list[int]:
    seats = next(run.parts()).scan("placements").select(pl.col("seat").unique())
    return sorted(seats.collect().to_series())


def compensation(experiments: Sequence[Sequence[StoredRun]]) -> pl.DataFrame:
    """A row for each run: the placers' joint `win_share`, judged against their `fair` share.

    An experiment is a run in which the placers choose, then the same line-up under other rules of
    `placement`. Those have the `gain` from choosing, paired by deal.
    """
    totals = [_total(run, placer_seats(runs[0])) for runs in experiments for run in runs]
    judged = judge(shares(pl.concat(totals), against=pl.col("fair")))
    gains = [_gain(chosen, other) for chosen, *others in experiments for other in others]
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


def _labels(run: StoredRun) -> dict[str, pl.Expr]:
    placement = run.edition.rules["souvenir_placement"]
    return {"players": pl.lit(run.players), "placement": pl.lit(placement)}


def _joint_share(part: Part, placers: list[int]) -> pl.LazyFrame:
    seats = part.scan("players").filter(pl.col("seat").is_in(placers))
    return seats.group_by("game", "deal").agg(pl.col("win_share").cast(pl.Float64).sum())


def _total(run: StoredRun, placers: list[int]) -> pl.DataFrame:
    unit = row_unit(run)
    total = add_up(tally(_joint_share(p, placers), "win_share", unit=unit) for p in run.parts())
    return total.with_columns(**_labels(run), fair=pl.lit(len(placers) / run.players))


def _gain(chosen: StoredRun, other: StoredRun) -> pl.DataFrame:
    placers = placer_seats(chosen)
    total = add_up(
        tally_pairs(
            _joint_share(Part(other, part.games), placers),
            _joint_share(Part(chosen, part.games), placers),
            "win_share",
        )
        for part in max(chosen, other, key=lambda run: run.games).parts()
    )
    return allow_for_rare_changes(differences(total)).select(
        gain="difference", gain_low="low", gain_high="high", **_labels(other)
    )
