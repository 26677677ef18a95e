"""The interpreter's twin of `vector_types`: the same arithmetic, on numpy arrays."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from sfsim.compiled.records import Array


class NumpyVector:
    def __init__(self, items: Array) -> None:
        self.items = items

    def __repr__(self) -> str:
        return f"vector({self.items})"

    def __bool__(self) -> bool:
        raise TypeError("A vector is neither true nor false. Use where or to_bits.")


def common_type(*operands: Any) -> Any:
    kinds = [x.items.dtype.type for x in operands if isinstance(x, NumpyVector)]
    numbers = [x for x in operands if not isinstance(x, NumpyVector)]
    if np.float32 in kinds or any(isinstance(number, float) for number in numbers):
        return np.float32
    if set(kinds) == {np.bool_} and all(isinstance(number, bool) for number in numbers):
        return np.bool_
    return next((kind for kind in kinds if kind is not np.bool_), np.int16)


def convert(operand: Any, kind: Any) -> Array:
    return np.asarray(operand.items if isinstance(operand, NumpyVector) else operand).astype(kind)


def combine(operation: Callable[..., Any], left: Any, right: Any) -> NumpyVector:
    kind = common_type(left, right)
    a, b = convert(left, kind), convert(right, kind)
    if operation in (min, max):
        return NumpyVector(np.where(a < b if operation is min else a > b, a, b))
    for flags, other in ((left, b), (right, a)):
        if (
            operation is operator.mul
            and isinstance(flags, NumpyVector)
            and flags.items.dtype == bool
        ):
            return NumpyVector(np.where(flags.items, other, kind(0)))
    if operation in (operator.add, operator.sub) and kind is np.int16:
        return NumpyVector(operation(a.astype(int), b).clip(-(2**15), 2**15 - 1).astype(kind))
    return NumpyVector(operation(a, b))


def _define(name: str) -> None:
    operation = getattr(operator, f"__{name}__")
    setattr(NumpyVector, f"__{name}__", lambda self, other: combine(operation, self, other))
    setattr(NumpyVector, f"__r{name}__", lambda self, other: combine(operation, other, self))


for _name in ("add", "sub", "mul", "truediv", "and", "or", "xor", "lt", "le", "gt", "ge", "eq"):
    _define(_name)
