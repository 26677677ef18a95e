"""Sets of small numbers, held as the bits of 64-bit words."""

from typing import Any

from numba import types
from numba.core import cgutils

from sfsim.engine.jit import Array, inline_kernel, llvm_kernel

WORD = 64


@llvm_kernel
def count_bits(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), generate


@llvm_kernel
def lowest_bit(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@inline_kernel
def has_bit(words: Array, member: int) -> int:
    return (words[member >> 6] >> (member & 63)) & 1


@inline_kernel
def set_bit(words: Array, member: int) -> None:
    words[member >> 6] |= 1 << (member & 63)


@inline_kernel
def clear_bit(words: Array, member: int) -> None:
    words[member >> 6] &= ~(1 << (member & 63))


@inline_kernel
def nth_bit(word: int, skip: int) -> int:
    for _ in range(skip):
        word &= word - 1
    return lowest_bit(word)
