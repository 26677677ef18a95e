"""The layout of an observation as one array of small whole numbers."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sfsim.compiled.records import AnyRecord

VERSION = 1  # of the layout: it changes if a block ever moves or changes its meaning
LARGEST = np.iinfo(np.int16).max  # larger values are cut off there

Encoded = NDArray[np.int16]


class Block(NamedTuple):
    name: str
    shape: tuple[int, ...]
    high: int = 1
    low: int = 0


@dataclass(frozen=True)
class ObservationLayout:
    """Blocks lie one after another, each in row-major order. Those without entries are left out."""

    blocks: Mapping[str, Block]
    slices: Mapping[str, slice]
    size: int
    version: int = VERSION

    @classmethod
    def of(cls, blocks: Iterable[Block]) -> "ObservationLayout":
        kept, slices, size = {}, {}, 0
        for block in blocks:
            if entries := math.prod(block.shape):
                kept[block.name], slices[block.name] = block, slice(size, size + entries)
                size += entries
        return cls(kept, slices, size)

    @property
    def low(self) -> Encoded:
        return self._spread([block.low for block in self.blocks.values()])

    @property
    def high(self) -> Encoded:
        """At least 1, so that it can scale an observation."""
        return self._spread([min(max(block.high, 1), LARGEST) for block in self.blocks.values()])

    def split(self, observations: Encoded) -> dict[str, Encoded]:
        """One observation, or rows of them, as views by block."""
        rows = observations.shape[:-1]
        return {
            name: observations[..., place].reshape(rows + self.blocks[name].shape)
            for name, place in self.slices.items()
        }

    def starts(self, kind: type[AnyRecord]) -> AnyRecord:
        """For kernels: a record with each block's first index in the field of its name."""
        record = kind()
        for name, place in self.slices.items():
            setattr(record, name, place.start)
        return record

    def _spread(self, values: list[int]) -> Encoded:
        sizes = [place.stop - place.start for place in self.slices.values()]
        return np.repeat(values, sizes).astype(np.int16)
