"""Arithmetic on 32 int16 values at once. LLVM maps it to whatever SIMD the processor has."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from sfsim.engine.jit import llvm_kernel

WIDTH = 32

_ITEM = ir.IntType(16)
_VECTOR = ir.VectorType(_ITEM, WIDTH)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Int16Vector")


_vector = _VectorType()


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    if kind.dtype != types.int16 or kind.ndim != 1:
        raise TypeError("Vectors live in one-dimensional int16 arrays.")
    parts = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(WIDTH - 1))):
            cgutils.do_boundscheck(context, builder, index, parts.nitems)
    return builder.bitcast(builder.gep(parts.data, [start]), _VECTOR.as_pointer())


@llvm_kernel
def load(_: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *args), align=2, typ=_VECTOR)

    return _vector(array, types.intp), generate


@llvm_kernel
def store(_: Any, array: Any, start: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _pointer(context, builder, array, *args[:2]), align=2)

    return types.void(array, types.intp, _vector), generate


@llvm_kernel
def repeat(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))

    return _vector(types.int16), generate


def _elementwise(llvm_name: str) -> Any:
    def operation(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            kind = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
            name = f"llvm.{llvm_name}.v{WIDTH}i16"
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

        return _vector(_vector, _vector), generate

    return llvm_kernel(operation)


add_saturating = _elementwise("sadd.sat")
subtract_saturating = _elementwise("ssub.sat")
minimum = _elementwise("smin")
maximum = _elementwise("smax")


@llvm_kernel
def where_equal(_: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_signed("==", args[0], args[1]), args[2], args[3])

    return _vector(_vector, _vector, _vector, _vector), generate


@llvm_kernel
def equal_bits(_: Any, left: Any, right: Any) -> Any:
    """Bit i is set where the two vectors agree in place i."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.icmp_signed("==", *args), ir.IntType(WIDTH))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(_vector, _vector), generate
