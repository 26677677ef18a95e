"""Ranking the options of one decision, each played on the same deals."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sfsim.stats.effects import allow_for_rare_changes
from sfsim.stats.estimates import (
    FEWEST_UNITS,
    add_up,
    differences,
    judge,
    shares,
    tally,
    tally_pairs,
)
from sfsim.stats.findings import points_at_most
from sfsim.text.wording import some

PERCENT = ("win_share", "low", "high", "difference", "difference_low", "difference_high")

_RIVALS_NAMED = 3


def rank_options(win_shares: Mapping[str, NDArray[np.float64]], leader: str) -> pl.DataFrame:
    """Best first, with the paired `difference` from the leader, and whether that is sure."""

    def rows(name: str, source: str) -> pl.LazyFrame:
        frame = pl.LazyFrame({"win_share": win_shares[source]}).with_row_index("deal")
        return frame.with_columns(option=pl.lit(name))

    levels = shares(add_up(tally(rows(n, n), "win_share", ["option"], None) for n in win_shares))
    pairs = (
        tally_pairs(rows(name, leader), rows(name, name), "win_share", ["option"])
        for name in win_shares
        if name != leader
    )
    gaps = judge(allow_for_rare_changes(differences(add_up(pairs)))).select(
        "option", "difference", "flagged", difference_low="low", difference_high="high"
    )
    return (
        levels.rename({"count": "games", "estimate": "win_share"})
        .join(gaps, "option", "left")
        .select("option", "games", *PERCENT, pl.col("flagged").fill_null(False))
        .sort("win_share", "option", descending=[True, False])
    )


def verdict(ranked: pl.DataFrame, leader: str) -> str:
    if ranked["games"][0] < FEWEST_UNITS:
        return "too few games to say."
    others = ranked.filter(pl.col("option") != leader)
    best = others.row(0, named=True)
    if best["flagged"] and best["difference"] > 0:
        return f"{best['option']}, which on fresh deals overtook the pilot's choice."
    close = others.filter(~pl.col("flagged"))
    if close.is_empty():
        return f"{leader}, by {-best['difference'] * 100:.1f} points over the next best."
    named = some(close["option"], _RIVALS_NAMED, "; ")
    bound = points_at_most(close.select(-pl.col("difference_low").min()).item())
    return f"{leader}. Too close to call, at most {bound} points behind: {named}."
