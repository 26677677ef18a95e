"""Tallies for a mean and its interval, which `estimates` finishes.

The independent unit is the deal, never the row. So a group's rows in one deal are summed first,
to `y`, and counted, to `n`. A tally holds the sums of those and of their products, and the number
of `units`, which are deals. Values are in parts of 1/`scale`, so that they can be whole.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from sfsim.runs.parts import Values
from sfsim.stats.sums import Groups, Sums


def tally_rows(
    values: Values, by: Mapping[str, Values], deals: Values | None, scale: int = 1
) -> Sums:
    """For the mean of a value in each group. `deals` holds each row's deal, from 0.

    `deals=None` is quicker, and is right only if no deal has two rows in one group.
    """
    groups, y = Groups(by, len(values)), values.astype(float, copy=False)
    scales = _scales(scale)
    if deals is None:
        count, total = groups.add(), groups.add(y)
        return groups.sums(scales, count, count, total, count, total, groups.add(y * y))
    pairs = deals.astype(np.int64) * groups.size + groups.cell
    order = np.argsort(pairs, kind="stable")
    is_first = np.diff(pairs.take(order), prepend=-1) != 0
    unit = is_first.cumsum() - 1
    n, y = np.bincount(unit), np.bincount(unit, y.take(order))
    groups.cell = groups.cell.take(order.compress(is_first))
    return groups.sums(scales, *map(groups.add, (None, n, y, n * n, n * y, y * y)))


def tally_games(values: Values, games_per_deal: int, scale: int) -> Sums:
    """For the mean of one value a game, which is NaN where it does not apply."""
    y = values.astype(float, copy=False)
    games, total = len(y), y.sum()
    if games_per_deal > 1 or np.isnan(total):
        return PerDeal.of(y, None, games_per_deal, scale).tally()
    squares = np.einsum("g,g", y, y)
    return Sums.of(_scales(scale), np.array([games, games, total, games, total, squares]))


def tally_flags(flags: Values, games_per_deal: int, key: str) -> Sums:
    """For the share of games in which each of some things happens: a row of `flags` for each."""
    if games_per_deal > 1:
        return PerDeal.of(flags, games_per_deal=games_per_deal).tally(key)
    games, y = np.full(len(flags), flags.shape[1]), np.array([*map(np.count_nonzero, flags)])
    return Sums.of(_scales(1), np.array([games, games, y, games, y, y]), {key: 0})


@dataclass(frozen=True)
class PerDeal:
    """A quantity's `y` and `n` in every deal of a part, which lie along the last axis."""

    y: Values
    n: Values
    scale: int = 1

    @classmethod
    def of(
        cls, y: Values, n: Values | None = None, games_per_deal: int = 1, scale: int = 1
    ) -> Self:
        """From those of each game. Without `n`, each has one value, or NaN if it has none."""
        y = y.astype(float, copy=False)
        if n is None:
            is_missing = np.isnan(y)
            y, n = np.where(is_missing, 0, y) if is_missing.any() else y, ~is_missing
        sums = [y, n.astype(float, copy=False)]
        if games_per_deal > 1:
            sums = [games.reshape(*y.shape[:-1], -1, games_per_deal).sum(axis=-1) for games in sums]
        return cls(sums[0], sums[1], scale)

    def __add__(self, other: Self) -> Self:
        """With more games of the same deals."""
        return replace(self, y=self.y + other.y, n=self.n + other.n)

    def absent(self) -> Self:
        """The same deals in a run that has not played them."""
        return replace(self, y=0 * self.y, n=0 * self.n)

    def tally(self, key: str | None = None) -> Sums:
        """`key` names the first axis, if there are two."""
        return _moments({"n": (self.n, 1), "y": (self.y, self.scale)}, self.n, key)

    def tally_against(self, baseline: Self, key: str | None = None) -> Sums:
        """For the difference of two means on the same deals. Its own sums are `x` and `m`."""
        terms = {"m": (self.n, 1), "n": (baseline.n, 1)}
        terms |= {"x": (self.y, self.scale), "y": (baseline.y, baseline.scale)}
        return _moments(terms, self.n + baseline.n, key)


def _scales(scale: int) -> dict[str, int]:
    return {"units": 1, "n": 1, "y": scale, "nn": 1, "ny": scale, "yy": scale**2}


def _moments(terms: Mapping[str, tuple[Values, int]], rows: Values, key: str | None) -> Sums:
    sums = {"units": ((rows != 0).sum(axis=-1), 1)}
    sums |= {name: (values.sum(axis=-1), scale) for name, (values, scale) in terms.items()}
    for a, b in combinations_with_replacement(terms, 2):
        products = np.einsum("...d,...d->...", terms[a][0], terms[b][0])
        sums[a + b] = products, terms[a][1] * terms[b][1]
    scales = {name: scale for name, (_, scale) in sums.items()}
    return Sums.of(scales, np.array([s for s, _ in sums.values()]), {key: 0} if key else {})
