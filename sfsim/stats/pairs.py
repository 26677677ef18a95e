"""The best and worst pairs of opening tickets. Chance deals them, so this is causal."""

import numpy as np
import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.effects import pick_on_first_half
from sfsim.stats.estimates import judge, shares
from sfsim.stats.opening import NO_TICKET, dealt_tickets, hands
from sfsim.stats.outcomes import rows_of
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums

_EXTREMES = 5
_PAIR = ["first", "second"]


def _tally(part: Part) -> Sums:
    held = hands(dealt_tickets(part))
    one, other = (held[places] for places in np.triu_indices(len(held), 1))
    first, second = np.minimum(one, other).ravel(), np.maximum(one, other).ravel()
    whole = np.flatnonzero(first != NO_TICKET)
    seats = rows_of(part, "players").take(whole % held.shape[1])
    return seats.tally_wins(half=seats.blocks(2), first=first[whole], second=second[whole])


def _finish(sums: Sums, run: Played) -> pl.DataFrame:
    """A few pairs of each `kind`, best and worst, picked on half of the deals. Their `win_share`
    when dealt together is that in the other half."""
    total = sums.frame()
    picks = [
        pick_on_first_half(total, _PAIR, _EXTREMES, best=kind == "best").with_columns(
            kind=pl.lit(kind)
        )
        for kind in ("best", "worst")
    ]
    picked = pl.concat(picks).unique(_PAIR, keep="none")  # one that is both is neither
    judged = judge(shares(total.filter(half=1), against=1 / run.players).join(picked, _PAIR))
    return (
        judged.rename({"count": "dealt", "estimate": "win_share"})
        .drop("half", "p_value")
        .sort("kind", -pl.col("win_share"), *_PAIR)
    )


EXTREME_PAIRS = Statistic(_tally, _finish, ("tickets",))
