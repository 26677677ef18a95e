"""How uneven seats and tickets are, and how that differs between two runs on the same deals.

A spread is not a mean: noise alone inflates it. Its error comes from a jackknife, which leaves
out one block of deals at a time from both runs.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from sfsim.stats.estimates import ALPHA, FEWEST_UNITS
from sfsim.stats.outcomes import SeatRows
from sfsim.stats.sums import WIN, Sums, count_rows

Floats = NDArray[np.float64]

_BLOCKS = 200
_NEAR_TIE = 3  # standard errors


@dataclass(frozen=True)
class Interval:
    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class SpreadChange:
    baseline: Interval
    variant: Interval
    difference: Interval
    p_value: float


def tally_blocks(rows: SeatRows, key: str) -> Sums:
    """What a spread over the values of a column needs of one run."""
    return count_rows({"block": rows.blocks(_BLOCKS), "key": rows[key]}, rows.wins)


def seat_spread(baseline: Sums, variant: Sums) -> SpreadChange | None:
    """The best seat's win share less the worst's. None if there are too few games."""
    shares = [_shares(baseline), _shares(variant)]
    if shares[0] is None or shares[1] is None:
        return None
    before, after = _Gaps(shares[0]), _Gaps(shares[1])
    if np.array_equal(shares[0], shares[1]):
        return _no_change(before.widest())
    # Which two seats are furthest apart is itself uncertain, so every pair of pairs is tried.
    changes = after.sizes[:, None] - before.sizes
    errors = np.linalg.norm(after.noise[:, :, None] - before.noise[:, None, :], axis=0)
    low = (changes - after.reach * errors).min(axis=1).max()
    high = (changes + before.reach * errors).max(axis=0).min()
    t = changes / np.maximum(errors, 1e-12)
    p_value = min(
        after.contenders * _p_value(t.min(axis=1).max(), before.blocks),
        before.contenders * _p_value(-t.max(axis=0).min(), before.blocks),
        1.0,
    )
    difference = Interval(after.sizes.max() - before.sizes.max(), low, high)
    return SpreadChange(before.widest(), after.widest(), difference, p_value)


def ticket_spread(baseline: Sums, variant: Sums) -> SpreadChange | None:
    """The standard deviation of the tickets' win shares when dealt, with the noise taken out."""
    shares = [_shares(baseline), _shares(variant)]
    if shares[0] is None or shares[1] is None:
        return None
    before, after = _Variance(shares[0]), _Variance(shares[1])
    first, second = before.root(), after.root()
    if np.array_equal(shares[0], shares[1]):
        return _no_change(first)
    scale = np.linalg.norm(before.noise) * np.linalg.norm(after.noise)
    alike = before.noise @ after.noise / scale if scale else 0.0

    def reach(one: float, other: float) -> float:
        """Zou and Donner's way to join two lopsided intervals."""
        return float(np.sqrt(max(one**2 + other**2 - 2 * alike * one * other, 0)))

    change = second.estimate - first.estimate
    low = change - reach(second.estimate - second.low, first.high - first.estimate)
    high = change + reach(second.high - second.estimate, first.estimate - first.low)
    error = max(float(np.linalg.norm(after.noise - before.noise)), 1e-18)
    p_value = _p_value(abs(after.size - before.size) / error, len(before.noise))
    return SpreadChange(first, second, Interval(change, low, high), p_value)


def ticket_changes(
    baseline: Sums, variant: Sums, pairs: Iterable[tuple[int, int]]
) -> dict[tuple[int, int], SpreadChange]:
    """Each ticket's own win share when dealt. A pair is its number on each side."""
    before, after = _shares(baseline), _shares(variant)
    if before is None or after is None:
        return {}
    old, new = (
        dict(zip(np.flatnonzero(total.cells[0].any(axis=0)).tolist(), shares.T, strict=True))
        for total, shares in ((baseline, before), (variant, after))
    )
    reach, changes = _quantile(len(before) - 1), {}

    def error(shares: Floats) -> float:
        return float(np.linalg.norm(_noise(shares[1:])))

    def interval(shares: Floats, least: float = 0) -> Interval:
        share, margin = shares[0], reach * error(shares)
        return Interval(share, max(share - margin, least), min(share + margin, 1))

    for was, now in pairs:
        if was in old and now in new:
            change = new[now] - old[was]
            p_value = _p_value(abs(change[0]) / max(error(change), 1e-12), len(change) - 1)
            sides = interval(old[was]), interval(new[now])
            changes[was, now] = SpreadChange(*sides, interval(change, -1), p_value)
    return changes


class _Gaps:
    """Each seat's lead over each other seat."""

    def __init__(self, shares: Floats) -> None:
        ahead, behind = np.transpose(list(permutations(range(shares.shape[1]), 2)))
        gaps = shares[:, ahead] - shares[:, behind]
        self.sizes, self.noise, self.blocks = gaps[0], _noise(gaps[1:]), len(gaps) - 1
        doubt = np.linalg.norm(self.noise - self.noise[:, [self.sizes.argmax()]], axis=0)
        self.contenders = int((self.sizes.max() - self.sizes <= _NEAR_TIE * doubt).sum())
        self.reach = _quantile(self.blocks, self.contenders)

    def widest(self) -> Interval:
        errors = np.linalg.norm(self.noise, axis=0)
        low = (self.sizes - self.reach * errors).max()
        high = (self.sizes + _quantile(self.blocks) * errors).max()
        return Interval(self.sizes.max(), max(low, 0.0), min(high, 1.0))


class _Variance:
    def __init__(self, shares: Floats) -> None:
        variances, blocks = shares.var(axis=1), len(shares) - 1
        self.size = blocks * variances[0] - (blocks - 1) * variances[1:].mean()
        self.noise = _noise(variances[1:])

    def root(self) -> Interval:
        reach = _quantile(len(self.noise)) * np.linalg.norm(self.noise)
        size = max(self.size, 0.0)
        return Interval(*np.sqrt([size, max(self.size - reach, 0.0), size + reach]))


def _shares(total: Sums) -> Floats | None:
    """Win shares, a column for each key: first of all deals, then less each block in turn."""
    if total.cells.shape[1] < FEWEST_UNITS:
        return None
    left_out = np.pad(total.cells[:, :, total.cells[0].any(axis=0)], [(0, 0), (1, 0), (0, 0)])
    seen, wins = left_out.sum(axis=1, keepdims=True) - left_out
    return wins / WIN / seen if seen.all() else None


def _noise(replicates: Floats) -> Floats:
    """Deviations whose sums of products are the jackknife's variances and covariances."""
    return (replicates - replicates.mean(axis=0)) * np.sqrt(1 - 1 / len(replicates))


def _quantile(blocks: int, tests: int = 1) -> float:
    return float(stdtrit(blocks - 1, 1 - ALPHA / 2 / tests))


def _p_value(t: float, blocks: int) -> float:
    return float(2 * stdtr(blocks - 1, -t))


def _no_change(spread: Interval) -> SpreadChange:
    return SpreadChange(spread, spread, Interval(0.0, 0.0, 0.0), 1.0)
