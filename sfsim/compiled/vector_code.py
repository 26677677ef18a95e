"""The LLVM instructions of the kernels in `vectors`."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from sfsim.compiled.vector_types import VectorType, combine, common_type, convert

WIDTH = 32  # of int16 values loaded from a place in an array
FLOATS = 8  # the same for float32
WORDS = 8  # and for int64, which makes a whole set of lanes
CARDS = 16  # a whole array by kind of card

_WIDTHS = {types.int16: WIDTH, types.float32: FLOATS, types.int64: WORDS}


def has_avx2(context: Any) -> bool:
    return "+avx2" in context.codegen().magic_tuple()[2].split(",")


def pointer_to(context: Any, builder: Any, kind: Any, array: Any, start: Any, width: int) -> Any:
    parts = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(width - 1))):
            cgutils.do_boundscheck(context, builder, index, parts.nitems)
    return builder.gep(parts.data, [start])


def load_vector(context: Any, builder: Any, kind: Any, array: Any, start: Any, wanted: Any) -> Any:
    pointer = pointer_to(context, builder, kind, array, start, wanted.width)
    return builder.load(builder.bitcast(pointer, wanted.llvm.as_pointer()), align=2)


def load(_: Any, array: Any, start: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return load_vector(context, builder, array, args[0], args[1], call.return_type)

    return VectorType(array.dtype, _WIDTHS[array.dtype])(array, types.intp), generate


def load_card_vector(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return load_vector(context, builder, array, args[0], cgutils.intp_t(0), call.return_type)

    return VectorType(array.dtype, CARDS)(array), generate


def store(_: Any, array: Any, start: Any, values: Any) -> Any:
    kind = VectorType(array.dtype, getattr(values, "width", _WIDTHS[array.dtype]))

    def generate(context: Any, builder: Any, call: Any, args: Any) -> None:
        pointer = pointer_to(context, builder, array, args[0], args[1], kind.width)
        vector = convert(context, builder, args[2], values, kind)
        builder.store(vector, builder.bitcast(pointer, kind.llvm.as_pointer()), align=2)

    return types.void(array, types.intp, values), generate


def gather(_: Any, array: Any, indices: Any, start: Any) -> Any:
    kind = VectorType(array.dtype, FLOATS)

    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        first, vector = (
            pointer_to(context, builder, indices, args[1], args[2], FLOATS),
            kind.llvm(None),
        )
        for place in map(cgutils.int32_t, range(FLOATS)):
            index = builder.zext(builder.load(builder.gep(first, [place])), cgutils.intp_t)
            item = builder.load(pointer_to(context, builder, array, args[0], index, 1))
            vector = builder.insert_element(vector, item, place)
        return convert(context, builder, vector, kind, call.return_type)

    return VectorType(types.float32, FLOATS)(array, indices, types.intp), generate


def look_up(_: Any, values: Any, cards: Any, start: Any) -> Any:
    kind, places = VectorType(types.float32, FLOATS), ir.VectorType(cgutils.int32_t, FLOATS)

    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        table = convert(context, builder, args[0], values, VectorType(types.float32, CARDS))
        pointer = pointer_to(context, builder, cards, args[1], args[2], FLOATS)
        wanted = builder.load(builder.bitcast(pointer, places.as_pointer()), align=4)
        low, high = (
            _shuffle(context, builder, slice_of(builder, table, first, FLOATS), wanted)
            for first in (0, FLOATS)
        )
        return builder.select(
            builder.icmp_signed("<", wanted, places([FLOATS] * FLOATS)), low, high
        )

    return kind(values, cards, types.intp), generate


def _shuffle(context: Any, builder: Any, floats: Any, places: Any) -> Any:
    """The floats at these places, modulo FLOATS."""
    if has_avx2(context):
        shape = ir.FunctionType(floats.type, [floats.type, places.type])
        permute = cgutils.get_or_insert_function(builder.module, shape, "llvm.x86.avx2.permps")
        return builder.call(permute, [floats, places])
    places, shuffled = builder.and_(places, places.type([FLOATS - 1] * FLOATS)), floats
    for place in map(cgutils.int32_t, range(FLOATS)):
        item = builder.extract_element(floats, builder.extract_element(places, place))
        shuffled = builder.insert_element(shuffled, item, place)
    return shuffled


def slice_of(builder: Any, vector: Any, first: int, count: int) -> Any:
    places = ir.VectorType(cgutils.int32_t, count)(list(range(first, first + count)))
    return builder.shuffle_vector(vector, vector, places)


def where(_: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    kind = common_type(condition, then, otherwise)

    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        if kind is None:
            return builder.select(*args)
        choices = (convert(context, builder, args[at], call.args[at], kind) for at in (1, 2))
        return builder.select(args[0], *choices)

    if kind is None:
        return types.float64(types.boolean, types.float64, types.float64), generate
    return kind(condition, then, otherwise), generate


def from_bits(_: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return builder.bitcast(builder.trunc(args[0], ir.IntType(FLOATS)), call.return_type.llvm)

    return VectorType(types.boolean, FLOATS)(types.int64), generate


def to_bits(_: Any, booleans: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return builder.zext(builder.bitcast(args[0], ir.IntType(booleans.width)), ir.IntType(64))

    return types.int64(booleans), generate


def _reduction(operation: Any) -> Any:
    def reduce(_: Any, values: Any) -> Any:
        def generate(context: Any, builder: Any, call: Any, args: Any) -> Any:
            vector, width = args[0], values.width
            while width := width // 2:
                halves = (slice_of(builder, vector, first, width) for first in (0, width))
                vector = combine(builder, operation, VectorType(values.item, width), *halves)
            item = builder.extract_element(vector, cgutils.int32_t(0))
            return context.cast(builder, item, values.item, call.return_type)

        return (types.float64 if values.item == types.float32 else types.int64)(values), generate

    return reduce


largest = _reduction(max)
total = _reduction(operator.add)
