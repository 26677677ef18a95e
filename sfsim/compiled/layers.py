"""The integer arithmetic of a small neural network. Sums wrap, so their order never matters.

Each body here is the interpreter's version of the instructions in `layer_code`.
"""

import numpy as np

from sfsim.compiled import layer_code as code
from sfsim.compiled.decorators import compiled_as
from sfsim.compiled.numpy_vectors import NumpyVector
from sfsim.compiled.records import Array
from sfsim.compiled.vectors import Vector, span

FIRST, SECOND, SECOND_SHIFT = code.FIRST, code.SECOND, code.SECOND_SHIFT


def _row(weights: Array, row: int) -> Array:
    return span(weights, row * FIRST, FIRST).astype(np.int64)


@compiled_as(code.load_row)
def load_row(array: Array, row: int) -> Vector:
    """A value for each unit of the first layer, from an array of such rows."""
    return NumpyVector(span(array, row * FIRST, FIRST).copy())


@compiled_as(code.square_root)
def square_root(floats: Vector) -> Vector:
    return NumpyVector(np.sqrt(floats.items))


@compiled_as(code.add_row)
def add_row(sums: Vector, weights: Array, row: int, times: int) -> Vector:
    return NumpyVector((sums.items + _row(weights, row) * int(times)).astype(np.int16))


@compiled_as(code.reweigh_row)
def reweigh_row(sums: Vector, weights: Array, row: int, old: int, new: int) -> Vector:
    """Take out `old` times the row and put in `new` times it, both divided by 2**15 and rounded."""
    was, now = ((_row(weights, row) * int(x) + 2**14) >> 15 for x in (old, new))
    return NumpyVector((sums.items + now - was).astype(np.int16))


@compiled_as(code.second_layer)
def second_layer(units: Array, weights: Array, biases: Array) -> Vector:
    """Its rectified units. `weights` is by pair of inputs, then unit, then member of the pair."""
    by_pair = span(weights, 0, FIRST * SECOND).reshape(-1, SECOND, 2).astype(np.int64)
    products = by_pair * span(units, 0, FIRST).reshape(-1, 1, 2)
    sums = (products.sum(axis=(0, 2)) + span(biases, 0, SECOND)).astype(np.int32)
    return NumpyVector((sums >> SECOND_SHIFT).clip(0, 2**15 - 1).astype(np.int16))


@compiled_as(code.dot)
def dot(left: Vector, right: Vector) -> int:
    """Of two vectors of int16 values, in 32 bits."""
    return int((left.items.astype(np.int64) @ right.items).astype(np.int32))
