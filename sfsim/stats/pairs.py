"""The best and worst pairs of opening tickets. Chance deals them, so this is causal."""

from collections.abc import Iterator
from itertools import combinations

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.effects import HALF, pick_on_first_half
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.outcomes import row_unit
from sfsim.stats.tickets import opening_tickets

_PAIR = ["first", "second"]


def extreme_pairs(run: StoredRun, count: int) -> pl.DataFrame:
    """Up to `count` pairs of each `kind`, best and worst, picked on half of the deals. Their
    `win_share` when dealt together is that in the other half."""
    total = add_up(sums for part in run.parts() for sums in _tally_pairs(part))
    picks = [
        pick_on_first_half(total, _PAIR, count, best=kind == "best").with_columns(kind=pl.lit(kind))
        for kind in ("best", "worst")
    ]
    picked = pl.concat(picks).unique(_PAIR, keep="none")  # one that is both is neither
    judged = judge(shares(total.filter(half=1), against=1 / run.players).join(picked, _PAIR))
    return (
        judged.rename({"count": "dealt", "estimate": "win_share"})
        .drop("half", "p_value")
        .sort("kind", -pl.col("win_share"), *_PAIR)
    )


def _tally_pairs(part: Part) -> Iterator[pl.LazyFrame]:
    """A tally for each two places in a sorted hand, which keeps few rows in memory at once."""
    seats = opening_tickets(part).group_by("game", "seat")
    hands = seats.agg(pl.col("ticket").sort(), pl.col("deal", "win_share").first()).collect()
    for places in combinations(range(part.run.edition.rules["opening_tickets"]), 2):
        first, second = (pl.col("ticket").list.get(at, null_on_oob=True) for at in places)
        rows = hands.lazy().with_columns(HALF, first=first, second=second).drop_nulls(_PAIR)
        yield tally(rows, "win_share", ["half", *_PAIR], row_unit(part.run))
