"""Ranking the options of one decision, each played on the same deals."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sfsim.stats.effects import allow_for_rare_changes
from sfsim.stats.estimates import FEWEST_UNITS, differences, judge, shares
from sfsim.stats.findings import points_at_most
from sfsim.stats.moments import PerDeal
from sfsim.stats.sums import labelled_frame
from sfsim.text.wording import some

PERCENT = ("win_share", "low", "high", "difference", "difference_low", "difference_high")

_RIVALS_NAMED = 3


def best_option(win_shares: Mapping[str, NDArray[np.float64]]) -> str:
    return max(sorted(win_shares), key=lambda name: win_shares[name].mean())


def rank_options(win_shares: Mapping[str, NDArray[np.float64]], leader: str) -> pl.DataFrame:
    """Best first, with the paired `difference` from the leader, and whether that is sure.

    The leader was picked on these deals, so the flags allow for every pair that it could be in.
    """
    options = {name: PerDeal.of(wins) for name, wins in win_shares.items()}
    levels = shares(labelled_frame({name: o.tally() for name, o in options.items()}, "option"))
    pairs = {n: o.tally_against(options[leader]) for n, o in options.items() if n != leader}
    allowed = (pl.col("p_value") * len(win_shares) / 2).clip(upper_bound=1)
    paired = allow_for_rare_changes(differences(labelled_frame(pairs, "option")))
    gaps = judge(paired.with_columns(allowed)).select(
        "option", "difference", "flagged", difference_low="low", difference_high="high"
    )
    return (
        levels.rename({"count": "games", "estimate": "win_share"})
        .join(gaps, "option", "left")
        .select("option", "games", *PERCENT, pl.col("flagged").fill_null(False))
        .sort(pl.col("option") != leader, -pl.col("win_share"), "option")
    )


def verdict(ranked: pl.DataFrame, leader: str) -> str:
    if ranked["games"][0] < FEWEST_UNITS:
        return "too few games to say."
    others = ranked.filter(pl.col("option") != leader)
    best = others.row(0, named=True)
    close = others.filter(~pl.col("flagged"))
    if close.is_empty():
        return f"{leader}, by {-best['difference'] * 100:.1f} points over the next best."
    named = some(close["option"], _RIVALS_NAMED, "; ")
    bound = points_at_most(close.select(-pl.col("difference_low").min()).item())
    return f"{leader}. Too close to call, at most {bound} points behind: {named}."
