"""Making, storing and reducing short vectors. `vector_types` has their arithmetic.

Each body here is the interpreter's version of the instructions in `vector_code`.
"""

import operator
from typing import Any

import numpy as np

from sfsim.compiled import vector_code as code
from sfsim.compiled.decorators import compiled_as
from sfsim.compiled.numpy_vectors import NumpyVector, combine, common_type, convert
from sfsim.compiled.records import Array

Vector = Any

CARDS, FLOATS, WIDTH, WORDS = code.CARDS, code.FLOATS, code.WIDTH, code.WORDS

_WIDTHS = {"int16": WIDTH, "float32": FLOATS, "int64": WORDS}


def span(array: Any, start: int, width: int | None = None) -> Array:
    """For the interpreter: the places that a vector covers."""
    flat = array.raw.reshape(-1)
    width = width or _WIDTHS[flat.dtype.name]
    if not 0 <= start <= len(flat) - width:
        raise IndexError(f"{width} places from {start} are outside an array of {len(flat)}.")
    return flat[start : start + width]


@compiled_as(code.load)
def load(array: Array, start: int) -> Vector:
    return NumpyVector(span(array, start).copy())


@compiled_as(code.load_card_vector)
def load_card_vector(array: Array) -> Vector:
    """A whole array by kind of card."""
    return NumpyVector(span(array, 0, CARDS).copy())


@compiled_as(code.store)
def store(array: Array, start: int, values: Vector) -> None:
    """Store a vector, or fill as many places as `load` reads with one number."""
    places = span(array, start, len(values.items) if isinstance(values, NumpyVector) else None)
    places[:] = convert(values, places.dtype)


@compiled_as(code.gather)
def gather(array: Array, indices: Array, start: int) -> Vector:
    """`array[indices[start]]` and so on, as FLOATS floats. The indices are unsigned."""
    return NumpyVector(np.array([array[at] for at in span(indices, start, FLOATS)], np.float32))


@compiled_as(code.look_up)
def look_up(values: Vector, cards: Array, start: int) -> Vector:
    """As `gather`, from a vector by card and with int32 indices: a shuffle or two, not loads."""
    return NumpyVector(convert(values, np.float32)[span(cards, start, FLOATS)])


@compiled_as(code.where)
def where(condition: Vector, then: Vector, otherwise: Vector) -> Vector:
    if not isinstance(condition, NumpyVector):
        return float(then if condition else otherwise)
    kind = common_type(condition, then, otherwise)
    return NumpyVector(np.where(condition.items, convert(then, kind), convert(otherwise, kind)))


@compiled_as(code.from_bits)
def from_bits(bits: int) -> Vector:
    """The lowest FLOATS bits, as Booleans."""
    return NumpyVector(np.array([bits >> place & 1 for place in range(FLOATS)], bool))


@compiled_as(code.to_bits)
def to_bits(booleans: Vector) -> int:
    return sum(1 << place for place in np.flatnonzero(booleans.items).tolist())


@compiled_as(code.largest)
def largest(values: Vector) -> Any:
    return values.items.max().item()


@compiled_as(code.total)
def total(values: Vector) -> Any:
    """Halves are added to each other, which fixes how floats round."""
    while len(values.items) > 1:
        values = combine(operator.add, *map(NumpyVector, np.split(values.items, 2)))
    return values.items.item()
