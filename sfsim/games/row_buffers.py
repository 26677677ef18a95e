"""The matrices that kernels write a batch's rows into."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from sfsim.games.interface import Column, Rows

_STAGGER = 16  # keeps the columns of one row out of each other's cache sets


class RowBuffers:
    """Room for the most rows that the games could give. Pages never written cost no memory."""

    def __init__(
        self, tables: Mapping[str, Sequence[Column]], most_rows: Mapping[str, int], games: int
    ) -> None:
        self._names = list(tables)
        self.matrices = tuple(
            np.empty((len(columns), most_rows[name] * games + _STAGGER), np.int32)
            for name, columns in tables.items()
        )
        self.used: NDArray[np.int64] = np.zeros(len(tables), np.int64)

    def rows(self) -> Rows:
        filled = zip(self._names, self.matrices, self.used.tolist(), strict=True)
        return {name: matrix[:, :used] for name, matrix, used in filled}
