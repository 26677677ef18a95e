"""Sets of small numbers, held as the bits of 64-bit words."""

from typing import Any

from numba import types
from numba.core import cgutils

from sfsim.compiled.decorators import compiled_as, inline_kernel
from sfsim.compiled.records import Array

WORD = 64


def _on_a_word(instruction: Any) -> Any:
    def definition(_: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return instruction(builder, args[0])

        return types.int64(types.int64), generate

    return compiled_as(definition)


@_on_a_word(lambda builder, word: word)
def as_int64(word: Any) -> int:
    """In a kernel, `int()` keeps a narrow type."""
    return int(word)


@_on_a_word(lambda builder, word: builder.ctpop(word))
def count_bits(word: int) -> int:
    return (int(word) % 2**WORD).bit_count()


@_on_a_word(lambda builder, word: builder.cttz(word, cgutils.false_bit))
def lowest_bit(word: int) -> int:
    """WORD if there is none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else WORD


@_on_a_word(lambda builder, word: builder.and_(word, builder.sub(word, word.type(1))))
def without_lowest(word: int) -> int:
    """Written out, this overflows when only bit 63 is set, which plain numba miscompiles."""
    return word & (word - 1)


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
        word = without_lowest(word)
    return lowest_bit(word)
