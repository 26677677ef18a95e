"""Clearing, copying and writing whole records and rows at a stroke."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import store_item

from sfsim.compiled.decorators import compiled_as
from sfsim.compiled.records import AnyRecord, Array, Record


def _bytes_of(record: Record) -> Array:
    return np.asarray(record.raw).reshape(1).view(np.uint8)


def _clearing(size_of: Any) -> Any:
    def definition(_: Any, record: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
            cgutils.memset(builder, args[0], cgutils.intp_t(size_of(record)), 0)

        return types.void(record), generate

    return definition


@compiled_as(_clearing(lambda record: record.size))
def clear(record: Record) -> None:
    _bytes_of(record)[:] = 0


@compiled_as(_clearing(lambda record: record.offset("tail")))
def clear_head(record: Record) -> None:
    """Clear a record up to its field `tail`. What follows must be written before it is read."""
    _bytes_of(record)[: record.raw.dtype.fields["tail"][1]] = 0  # type: ignore[index]


def _copy_into(_: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(target.size), 1)

    return (types.void(target, source), generate) if target == source else None


@compiled_as(_copy_into)
def copy_into(target: AnyRecord, source: AnyRecord) -> None:
    _bytes_of(target)[:] = _bytes_of(source)


def _put_column(_: Any, matrix: Any, place: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        array = context.make_array(matrix)(context, builder, args[0])
        for row, kind in enumerate(values):
            at = [cgutils.intp_t(row), args[1]]
            checked = context.enable_boundscheck
            cell = cgutils.get_item_pointer(context, builder, matrix, array, at, False, checked)
            value = context.cast(builder, builder.extract_value(args[2], row), kind, matrix.dtype)
            store_item(context, builder, matrix, value, cell)

    return types.void(matrix, types.intp, values), generate


@compiled_as(_put_column)
def put_column(matrix: Array, place: int, values: tuple[Any, ...]) -> None:
    """`matrix[:, place] = values`, for a tuple whose members may differ in type."""
    for row, value in enumerate(values):
        matrix[row, place] = value
