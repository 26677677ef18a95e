"""Allocating, clearing and copying the structured records that hold all state."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils

from sfsim.engine.jit import Array, llvm_kernel

CACHE_LINE = 64
TAIL = ("tail", np.int8)  # marks where `clear_head` stops


def record_type(*fields: tuple[Any, ...]) -> np.dtype:
    return np.dtype(list(fields), align=True)


def whole_cache_lines(*fields: tuple[Any, ...]) -> np.dtype:
    """A record type whose leading vectors stay aligned from one element to the next."""
    end = record_type(*fields, ("padding", np.int8)).fields["padding"][1]  # type: ignore[index]
    return record_type(*fields, ("padding", np.int8, (CACHE_LINE - end % CACHE_LINE,)))


def allocate(dtype: np.dtype, count: int = 1) -> Array:
    """Zeroed records that start on a cache line."""
    size = dtype.itemsize * count
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(dtype)


def duplicate(records: Array) -> Array:
    """A copy of the bytes, which is far quicker than numpy's copy field by field."""
    twin = allocate(records.dtype, len(records))
    twin.view(np.uint8)[:] = records.view(np.uint8)
    return twin


@llvm_kernel
def clear(_: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], cgutils.intp_t(record.size), 0)

    return types.void(record), generate


@llvm_kernel
def clear_head(_: Any, record: Any) -> Any:
    """Clear a record up to its field `tail`. What follows must be written before it is read."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], cgutils.intp_t(record.offset("tail")), 0)

    return types.void(record), generate


@llvm_kernel
def copy_into(_: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(target.size), 1)

    return (types.void(target, source), generate) if target == source else None
