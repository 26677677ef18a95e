"""Effects: against the rest of a table, after a search, and under other bots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

import polars as pl

from sfsim.stats import prose
from sfsim.stats.estimates import FEWEST_UNITS, PRACTICAL_SHARE, Z, judge, shares


class Verdict(StrEnum):
    HOLDS = "holds"
    FAILS = "does not hold"
    TOO_FEW = prose.TOO_FEW


@dataclass(frozen=True)
class Effect:
    """A difference of shares, with its 95% interval."""

    size: float
    low: float
    high: float
    units: int
    flagged: bool
    level: float | None = None  # the estimate itself

    @classmethod
    def of(cls, judged: pl.DataFrame, estimate: str) -> Self | None:
        """That of the first row of a judged frame, if it has one."""
        row: Mapping[str, Any] = judged.row(0, named=True) if len(judged) else {}
        if any(row.get(name) is None for name in ("effect", "low", "high")):
            return None
        reference = row[estimate] - row["effect"]
        ends = row["low"] - reference, row["high"] - reference
        return cls(row["effect"], *ends, row["units"], row["flagged"], row[estimate])

    @property
    def bound(self) -> float:
        return max(-self.low, self.high)


def check_again(found: Effect, again: Effect | None) -> Verdict:
    """Whether other games bear out a finding.

    An effect holds if it is there again, on the same side and of practical size, and fails if one
    of practical size is ruled out. "No effect larger than x" holds if that bound does.
    """
    if again is None or again.units < FEWEST_UNITS:
        return Verdict.TOO_FEW
    if found.flagged:
        side = 1 if found.size > 0 else -1
        nearest, furthest = sorted([side * again.low, side * again.high])
        holds = nearest > 0 and side * again.size > PRACTICAL_SHARE
        fails = furthest < PRACTICAL_SHARE
    else:
        bound = max(found.bound, PRACTICAL_SHARE)
        holds, fails = again.bound <= bound, again.low > bound or again.high < -bound
    return Verdict.HOLDS if holds else Verdict.FAILS if fails else Verdict.TOO_FEW


def against_the_rest(total: pl.DataFrame, within: Sequence[str] = ()) -> pl.DataFrame:
    """Judged shares, each against the share over all rows, or over its group `within`."""
    overall = (pl.col("estimate") * pl.col("count")).sum() / pl.col("count").sum()
    references = shares(total).with_columns(all=overall.over(within) if within else overall)
    return judge(shares(total, pl.lit(references["all"].clip(1e-9, 1 - 1e-9))))


def pick_on_first_half(
    total: pl.DataFrame, keys: Sequence[str], count: int, *, best: bool, within: Sequence[str] = ()
) -> pl.DataFrame:
    """The `keys` of the best or worst cells, to be measured on the second `half` of the deals.

    The best of many noisy cells looks better than it is; in deals that had no say, it does not.
    """
    first = shares(total.filter(half=0))
    ranked = first.sort(-pl.col("low") if best else "high", *keys)
    if not within:
        return ranked.head(count).select(keys)
    return ranked.group_by(within, maintain_order=True).head(count).select(keys)


def with_effect_interval(judged: pl.DataFrame, estimate: str) -> pl.DataFrame:
    """Add `effect_low` and `effect_high`: the interval, less the reference."""
    reference = pl.col(estimate) - pl.col("effect")
    return judged.with_columns((pl.col("low", "high") - reference).name.prefix("effect_"))


def allow_for_rare_changes(changes: pl.DataFrame, is_share: pl.Expr | bool = True) -> pl.DataFrame:
    """Widen the interval of a paired `difference` in a share to Wilson's bound at 0.

    That no game came out differently does not prove that none would.
    """
    least, difference = Z**2 / (pl.col("units") + Z**2), pl.col("difference")
    low = pl.min_horizontal("low", difference - least).clip(-1, 1)
    high = pl.max_horizontal("high", difference + least).clip(-1, 1)
    return changes.with_columns(
        low=pl.when(is_share).then(low).otherwise("low"),
        high=pl.when(is_share).then(high).otherwise("high"),
    )
