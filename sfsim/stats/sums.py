"""What tallies are made of: sums by group, which add up exactly.

Sums of whole numbers are kept as integers, so a total does not depend on how its games were cut
into parts or on their order. A win share is counted in sixtieths, since at most six share a win.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import polars as pl

from sfsim.runs.parts import Values

WIN = 60
SUM = "sum:"  # in a frame, the columns of sums begin with this; the others name the group

_LARGEST = 2.0**61  # a sum goes on in floats before it could wrap


@dataclass(frozen=True)
class Sums:
    """Some sums for each group. A group has a whole number for each of the `keys`."""

    scales: Mapping[str, int]  # each sum's name, and what counts as 1 in it. The first is a count
    cells: Values  # an axis for the sums, then one for each key
    keys: tuple[str, ...] = ()
    lowest: tuple[int, ...] = ()  # where each key's axis starts

    @classmethod
    def of(
        cls, scales: Mapping[str, int], cells: Values, keys: Mapping[str, int] | None = None
    ) -> Self:
        is_whole = np.abs(cells).max(initial=0) < _LARGEST and (cells == np.rint(cells)).all()
        keys = keys or {}
        return cls(
            scales, cells.astype(np.int64 if is_whole else float), (*keys,), (*keys.values(),)
        )

    def __add__(self, other: Self) -> Self:
        if not (self.cells.size and other.cells.size):
            return self if self.cells.size else other
        is_safe = max(np.abs(self.cells).max(), np.abs(other.cells).max()) < _LARGEST
        kind = np.result_type(self.cells, other.cells) if is_safe else float
        if (self.lowest, self.cells.shape) == (other.lowest, other.cells.shape):
            return replace(self, cells=np.add(self.cells, other.cells, dtype=kind))
        lowest = np.minimum(self.lowest, other.lowest)
        corners = [(side.lowest - lowest, side.cells) for side in (self, other)]
        shape = np.maximum(*(corner + cells.shape[1:] for corner, cells in corners))
        total = np.zeros((len(self.scales), *shape), kind)
        for corner, cells in corners:
            total[:, *map(slice, corner, corner + cells.shape[1:])] += cells
        return replace(self, cells=total, lowest=tuple(lowest.tolist()))

    def frame(self) -> pl.DataFrame:
        """A row for each group that was seen, in order. Without keys, always one row."""
        seen = np.nonzero(self.cells[0]) if self.keys else ()
        groups = zip(self.keys, self.lowest, seen, strict=True)
        sums = zip(self.scales.items(), self.cells, strict=True)
        return pl.DataFrame(
            {key: (first + at).astype(np.int32) for key, first, at in groups}
            | {SUM + name: np.ravel(cells[seen] / scale) for (name, scale), cells in sums}
        )


def labelled_frame(total: Mapping[Any, Sums], key: str) -> pl.DataFrame:
    """The frames of several like sums as one, sorted, with their labels in a column `key`."""
    return pl.concat(
        total[label].frame().select(pl.lit(label).alias(key), pl.all()) for label in sorted(total)
    )


class Groups:
    """Rows, sorted into groups by columns of whole numbers. Every combination gets a cell."""

    def __init__(self, by: Mapping[str, Values], rows: int) -> None:
        self._lowest: dict[str, int] = {}
        self._shape: list[int] = []
        self.cell = np.zeros(0 if by else rows, np.intp)  # of each row
        for key, column in by.items():
            lowest, highest = (int(column.min()), int(column.max())) if rows else (0, -1)
            if self._shape:
                self.cell *= highest - lowest + 1
                self.cell += column - lowest if lowest else column
            else:
                self.cell = np.subtract(column, lowest, dtype=np.intp)
            self._lowest[key] = lowest
            self._shape.append(highest - lowest + 1)
        self.size = math.prod(self._shape)

    def add(self, weights: Values | None = None) -> Values:
        """For each cell, the sum of its rows' weights, or their count."""
        return np.bincount(self.cell, weights, self.size)

    def sums(self, scales: Mapping[str, int], *sums: Values) -> Sums:
        cells = np.array(sums, float).reshape(len(sums), *self._shape)
        return Sums.of(scales, cells, self._lowest)


def count_rows(by: Mapping[str, Values], wins: Values | None = None) -> Sums:
    """The `rows` in each group, and their `wins` if those are given."""
    groups = Groups(by, len(next(iter(by.values()))))
    if wins is None:
        return groups.sums({"rows": 1}, groups.add())
    return groups.sums({"rows": 1, "wins": WIN}, groups.add(), groups.add(wins))
