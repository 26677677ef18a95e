"""Sets of lanes as the `strategist` reads them: a word at a time, then a vector at a time."""

from sfsim.bots.board.planning.records import PlanningBot
from sfsim.compiled.bits import WORD
from sfsim.compiled.decorators import inline_kernel
from sfsim.compiled.vectors import FLOATS, Vector, load
from sfsim.engine.board.state import Board


@inline_kernel
def members_from(word: int, first: int) -> int:
    """The bits of a vector's worth of lanes, from the word that holds lane `first`."""
    return (word >> (first & (WORD - 1))) & ((1 << FLOATS) - 1)


@inline_kernel
def flags(bot: PlanningBot, word: int, first: int) -> Vector:
    """The same, as 1 for the lanes in the set and 0 for the others."""
    return load(bot.bit_flags[members_from(word, first)], 0)


@inline_kernel
def lanes_of_word(board: Board, word: int) -> range:
    """The first lane of each vector."""
    return range(word * WORD, min((word + 1) * WORD, board.lane_count), FLOATS)
