"""Does placing the spare stacks make up for the placers' seats?"""

from collections.abc import Sequence
from enum import StrEnum

import polars as pl

from sfsim.runs.stored import Part, StoredRun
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
    gains = pl.concat(
        (frame for chosen, *others in experiments for frame in _gains(chosen, others)),
        how="diagonal",
    )
    balance = (
        pl.when(pl.col("flagged") & (pl.col("effect") > 0))
        .then(pl.lit(Balance.OVER.value))
        .when("flagged")
        .then(pl.lit(Balance.UNDER.value))
        .when(pl.col("units") >= FEWEST_UNITS, largest_effect() <= PRACTICAL_SHARE)
        .then(pl.lit(Balance.EXACT.value))
        .otherwise(pl.lit(Balance.UNCLEAR.value))
    )
    return (
        judged.with_columns(balance=balance)
        .rename({"estimate": "win_share", "count": "games"})
        .join(gains, ["players", "placement"], "left", maintain_order="left")
        .drop("p_value")
    )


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


def _gains(chosen: StoredRun, others: Sequence[StoredRun]) -> list[pl.DataFrame]:
    placers, names = placer_seats(chosen), ("gain", "gain_low", "gain_high")
    frames = [pl.select(**_labels(chosen), **dict.fromkeys(names, pl.lit(None, pl.Float64)))]
    for other in others:
        total = add_up(
            tally_pairs(
                _joint_share(Part(other, part.games), placers),
                _joint_share(Part(chosen, part.games), placers),
                "win_share",
            )
            for part in max(chosen, other, key=lambda run: run.games).parts()
        )
        gain = differences(total).select("difference", pl.col("low", "high").clip(-1, 1))
        frames.append(gain.rename(dict(zip(gain.columns, names, strict=True))))
        frames[-1] = frames[-1].with_columns(**_labels(other))
    return frames
