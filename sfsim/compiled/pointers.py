"""Calling an entry point by its address, so that a loop is compiled once for any callee."""

from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import numba
from numba import types
from numba.core import cgutils

from sfsim.compiled.decorators import IS_INTERPRETED, EntryPoint, compiled_as
from sfsim.compiled.records import Record

_interpreted: WeakValueDictionary[int, Any] = WeakValueDictionary()


def address_of(target: Record | EntryPoint[..., Any]) -> int:
    """The caller must keep the target alive for as long as the address is used."""
    if IS_INTERPRETED:
        _interpreted[id(target)] = target
        return id(target)
    if isinstance(target, EntryPoint):
        return target.address
    return int(target.as_bytes().__array_interface__["data"][0])


def caller_of(sample_result: Any) -> Callable[[int, tuple[Any, ...]], Any]:
    """A kernel `call(address, records)`, for callees whose result has the sample's type.

    In the tuple, an address may stand for a record whose type only the callee knows.
    """

    def definition(_: Any, address: Any, records: Any) -> Any:
        result, pointers = numba.typeof(sample_result), [types.voidptr] * len(records)

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            shape = context.call_conv.get_function_type(result, pointers)
            values = [
                (builder.inttoptr if isinstance(kind, types.Integer) else builder.bitcast)(
                    builder.extract_value(args[1], place), cgutils.voidptr_t
                )
                for place, kind in enumerate(records)
            ]
            callee = builder.inttoptr(args[0], shape.as_pointer())
            status, value = context.call_conv.call_function(
                builder, callee, result, pointers, values
            )
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)
            return value

        return result(types.int64, records), generate

    @compiled_as(definition)
    def call(address: int, records: tuple[Any, ...]) -> Any:
        return _interpreted[address](
            *(_interpreted[x] if isinstance(x, int) else x for x in records)
        )

    return call
