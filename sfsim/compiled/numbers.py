"""Python numbers that compute as a compiled kernel's do, for running kernels in the interpreter.

Whole numbers wrap at 64 bits. Arithmetic stays in float32 only between a float32 and another, a
Boolean or a number of 16 bits or fewer. Dividing by zero raises nothing.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np


class Long(int):
    def __new__(cls, value: Any) -> "Long":
        return super().__new__(cls, (int(value) + 2**63) % 2**64 - 2**63)


class Short(Long):
    pass


class Double(float):
    pass


class Single(Double):
    def __new__(cls, value: Any) -> "Single":
        return super().__new__(cls, np.float32(value))


def from_numpy(value: np.generic) -> Any:
    if isinstance(value, np.floating):
        return Single(value) if value.itemsize == 4 else Double(value)
    if isinstance(value, np.integer) and not isinstance(value, np.uint64):
        return Short(value) if value.itemsize <= 2 else Long(value)
    return bool(value) if isinstance(value, np.bool_) else value


def common_kind(*values: Any) -> type:
    """The type that numba gives to `min` or `max` of these."""
    if not any(isinstance(value, float) for value in values):
        return Short if all(isinstance(value, Short | bool) for value in values) else Long
    return Single if all(isinstance(value, Single | Short | bool) for value in values) else Double


def _divide(left: float, right: float) -> float:
    return float(np.float64(left) / np.float64(right))


def _power(base: float, exponent: int) -> float:
    """By squaring, whose last bits differ from those of `pow`."""
    result: float = 1
    while exponent > 0:
        result, base, exponent = (
            result * base if exponent & 1 else result,
            base * base,
            exponent >> 1,
        )
    return result


def _method(operation: Callable[[Any, Any], Any], reflected: bool) -> Any:
    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        plain = [float(x) if isinstance(x, float) else int(x) for x in (self, other)]
        result = operation(*(plain[::-1] if reflected else plain))
        if isinstance(result, int):
            return Long(result)
        return Single(result) if common_kind(self, other) is Single else Double(result)

    return method


_ARITHMETIC = {"truediv": _divide, "pow": _power} | {
    name: getattr(operator, name) for name in ("add", "sub", "mul", "floordiv", "mod")
}
_BITWISE = {n: getattr(operator, f"__{n}__") for n in ("and", "or", "xor", "lshift", "rshift")}

for _kind, _operations in ((Long, _ARITHMETIC | _BITWISE), (Double, _ARITHMETIC)):
    for _name, _operation in _operations.items():
        setattr(_kind, f"__{_name}__", _method(_operation, reflected=False))
        setattr(_kind, f"__r{_name}__", _method(_operation, reflected=True))
Long.__neg__ = lambda self: Long(-int(self))  # type: ignore[method-assign]
Long.__invert__ = lambda self: Long(~int(self))  # type: ignore[method-assign]
Double.__neg__ = lambda self: type(self)(-float(self))  # type: ignore[method-assign]
