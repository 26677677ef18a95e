"""Running a kernel's own Python code, with the results that its compiled form would give.

This is what a call from Python runs, and with NUMBA_DISABLE_JIT=1 every call. It is thousands of
times slower, but a debugger and coverage see each line, and every index is checked.
"""

import builtins
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np

from sfsim.compiled.numbers import Double, Long, Single, common_kind, from_numpy
from sfsim.compiled.numpy_vectors import NumpyVector, combine
from sfsim.compiled.records import Array, Record, Records


class RecordView:
    raw: np.void

    def __init__(self, raw: np.void) -> None:
        vars(self)["raw"] = raw

    def __getattr__(self, name: str) -> Any:
        if name not in self.raw.dtype.fields:  # type: ignore[operator]
            raise AttributeError(f"The record has no field {name}.")
        return _view(self.raw[name])

    def __setattr__(self, name: str, value: Any) -> None:
        self.raw[name] = _stored(value, self.raw.dtype[name])

    def __dir__(self) -> list[str]:
        return list(self.raw.dtype.names or ())


class ArrayView:
    def __init__(self, raw: Array) -> None:
        self.raw, self.shape = raw, raw.shape

    def __repr__(self) -> str:
        return repr(self.raw)

    def __len__(self) -> int:
        return len(self.raw)

    def __getitem__(self, index: Any) -> Any:
        return _view(self.raw[_checked(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        self.raw[_checked(index)] = _stored(value, self.raw.dtype)


def interpret(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    with np.errstate(all="ignore"):
        return as_argument(_with_kernel_builtins(function)(*map(as_argument, arguments)))


def as_argument(value: Any) -> Any:
    """A value as a kernel receives it: whole numbers are widened, and data is seen in a view."""
    if isinstance(value, Record | Records):
        value = value.raw
    if isinstance(value, np.generic | np.ndarray):
        value = _view(value)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(as_argument, value))
    if isinstance(value, int) and not isinstance(value, bool):
        return Long(value)
    return Double(value) if isinstance(value, float) and not isinstance(value, Single) else value


def as_result(value: Any) -> Any:
    """A kernel's result as plain Python."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(as_result, value))
    if isinstance(value, Long | Double):
        return int(value) if isinstance(value, Long) else float(value)
    return value


def _view(value: Any) -> Any:
    if isinstance(value, np.void):
        return RecordView(value)
    return ArrayView(value) if isinstance(value, np.ndarray) else from_numpy(value)


def _checked(index: Any) -> tuple[int, ...]:
    places = tuple(map(int, index if isinstance(index, tuple) else (index,)))
    if min(places) < 0:
        raise IndexError(f"A kernel may not count from the end of an array, as {index} does.")
    return places


def _stored(value: Any, dtype: np.dtype) -> Any:
    if isinstance(value, RecordView):
        return value.raw
    return np.asarray(as_argument(value)).astype(dtype)[()]


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    def extreme(*values: Any) -> Any:
        if any(isinstance(value, NumpyVector) for value in values):
            return combine(pick, *values)
        return common_kind(*values)(pick(values))

    return extreme


_BUILTINS = {**vars(builtins), "min": _extreme(min), "max": _extreme(max)}


@cache
def _with_kernel_builtins(function: Any) -> Callable[..., Any]:
    names = {**function.__globals__, "__builtins__": _BUILTINS}
    return FunctionType(function.__code__, names, function.__name__, None, function.__closure__)
