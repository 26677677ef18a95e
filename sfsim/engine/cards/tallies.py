"""A tally is a count of cards for each colour, held in one integer with a byte for each.

Tallies add, subtract and multiply by a count as plain integers do. No count may pass 127.
A tally of ones and zeros stands for a set of colours, and takes `&`, `|` and `& ~`.
"""

from sfsim.engine.bits import lowest_bit
from sfsim.engine.jit import inline_kernel

EVERY_COLOUR = 0x0101010101010101

_LOW_BITS = 0x7F7F7F7F7F7F7F7F
_TOP_BITS = ~_LOW_BITS
_ALTERNATE_BYTES = 0x00FF00FF00FF00FF


@inline_kernel
def one(colour: int) -> int:
    return 1 << (8 * colour)


@inline_kernel
def count_of(tally: int, colour: int) -> int:
    return (tally >> (8 * colour)) & 0xFF


@inline_kernel
def total(tally: int) -> int:
    sums = (tally & _ALTERNATE_BYTES) + ((tally >> 8) & _ALTERNATE_BYTES)
    sums += sums >> 32
    return (sums + (sums >> 16)) & 0xFFFF


@inline_kernel
def colours_in(tally: int) -> int:
    """The set of colours whose count is not zero."""
    return (((tally | _TOP_BITS) - EVERY_COLOUR) >> 7) & EVERY_COLOUR


@inline_kernel
def only(tally: int, colours: int) -> int:
    """The part of a tally that is in a set of colours."""
    return tally & (colours * 0x7F)


@inline_kernel
def excess(tally: int, other: int) -> int:
    """Colour by colour, how far a tally exceeds another, or 0."""
    difference = (tally | _TOP_BITS) - other
    return only(difference, (difference >> 7) & EVERY_COLOUR)


@inline_kernel
def first_colour(colours: int) -> int:
    """The lowest member of a set that is not empty. `colours & (colours - 1)` is the rest."""
    return lowest_bit(colours) >> 3


@inline_kernel
def halve(tally: int) -> int:
    """Half of each count, rounded down."""
    return (tally >> 1) & _LOW_BITS
