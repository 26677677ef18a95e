"""Parquet's encodings of a page of whole numbers."""

import numpy as np

from sfsim.compiled.decorators import entry_point
from sfsim.compiled.records import Array
from sfsim.runs.parquet.thrift import encode, varint

_BLOCK, _MINIBLOCKS = 128, 4  # of delta encoding


def as_indices(values: Array, base: int, low: int, high: int) -> bytes:
    """Each value less `base`, in the hybrid encoding. Values under `base` are left out."""
    width = max(1, (high - base).bit_length())
    if low == high:
        return (
            bytes([width])
            + varint(2 * len(values))
            + max(0, high - base).to_bytes(-(-width // 8), "little")
        )
    packed = _packed(values, base, width, 8)
    return bytes([width]) + varint(2 * (len(packed) // width) + 1) + packed


def as_bits(flags: Array) -> bytes:
    return np.packbits(flags, bitorder="little").tobytes()


def as_levels(is_present: Array) -> bytes:
    """What precedes the values of a column that may hold nulls."""
    bits = as_bits(is_present)
    run = varint(2 * len(bits) + 1) + bits
    return len(run).to_bytes(4, "little") + run


def as_deltas(rising: Array, offset: int) -> bytes:
    """Values that never fall, each plus `offset`."""
    steps = rising[1:] - rising[:-1]
    width = max(1, int(steps.max(initial=0)).bit_length())
    blocks = np.frombuffer(_packed(steps, 0, width, _BLOCK), np.uint8).reshape(
        -1, _BLOCK * width // 8
    )
    heads = np.broadcast_to(
        np.array([0, *[width] * _MINIBLOCKS], np.uint8), (len(blocks), 1 + _MINIBLOCKS)
    )
    head = (
        varint(_BLOCK) + varint(_MINIBLOCKS) + varint(len(rising)) + encode(int(rising[0]) + offset)
    )
    return head + np.hstack([heads, blocks]).tobytes()


def _packed(values: Array, base: int, width: int, multiple: int) -> bytes:
    """Padded with zeros to a multiple of that many values."""
    words = np.zeros((len(values) + multiple) * width // 32 + 1, np.uint32)
    count = _pack(np.require(values, np.int32, ["C", "W"]), base, width, words) // width
    return words.view(np.uint8)[: (count + -count % multiple) * width // 8].tobytes()


@entry_point("the writer of tables")
def _pack(values: Array, base: int, width: int, words: Array) -> int:
    """Returns the number of bits."""
    pending = bits = 0
    for place in range(len(values)):
        index = values[place] - base
        pending |= max(index, 0) << (bits & 31)
        words[bits >> 5] = pending
        filled = bits + (width if index >= 0 else 0)
        pending >>= (bits ^ filled) & 32
        bits = filled
    words[bits >> 5] = pending
    return bits
