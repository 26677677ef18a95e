"""A win share that no statistic of a run gives."""

from typing import Any

import polars as pl
from scipy import stats


def win_share(wins: pl.Series) -> dict[str, Any]:
    """With Wilson's interval. Seats of one game cannot both win, so for them it errs wide."""
    if wins.is_empty():
        return {"games": 0, "win_share": None, "low": None, "high": None}
    low, high = stats.binomtest(round(wins.sum()), len(wins)).proportion_ci(method="wilson")
    return {"games": len(wins), "win_share": wins.mean(), "low": low, "high": high}
