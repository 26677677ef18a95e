"""How the network's inputs are declared: in named blocks of three kinds.

A network file holds its weights by block and member, so a block may be added, and older files give
it no weight. A block's name and meaning must never change.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum

from sfsim.compiled.bits import WORD
from sfsim.editions.limits import MAX_LANES, MAX_LOCATIONS, MAX_PLAYERS, MAX_TICKETS
from sfsim.engine.board.state import CARD_KINDS


class Each(Enum):
    """What a block has one input for."""

    ONE, RIVAL, CARD, LANE, LINK, TICKET, LOCATION = range(7)


class Unit(IntEnum):
    """A typical size that depends on the edition."""

    POINTS, CARS = -1, -2


ROOM = {
    Each.ONE: 1,
    Each.RIVAL: MAX_PLAYERS - 1,
    Each.CARD: CARD_KINDS,
    Each.LANE: MAX_LANES,
    Each.LINK: MAX_LANES,
    Each.TICKET: MAX_TICKETS,
    Each.LOCATION: MAX_LOCATIONS,
}


@dataclass(frozen=True)
class Block:
    name: str
    each: Each
    slot: int  # where it starts in its array of `Inputs`
    size: int = 1  # of a count, its typical value; of a level, the highest
    rule: str = ""  # if given, only editions that play this key have the block


class Blocks(list[Block]):
    """The blocks of one kind. Declaring one returns its slot."""

    slots = 0

    def __init__(self, per_slot: int = 1) -> None:
        self._per_slot = per_slot

    def declare(self, name: str, size: int = 1, each: Each = Each.ONE, rule: str = "") -> int:
        self.append(Block(name, each, self.slots, size, rule))
        self.slots += ROOM[each] // self._per_slot
        return self[-1].slot

    def room(self, width: int) -> int:
        return -(-self.slots // width) * width


COUNTS = Blocks()  # a number, which has one row of weights
LEVELS = Blocks()  # a small number, which has a row for each value
FLAGS = Blocks(WORD)  # a set, which has a row for each member
TRAITS = Blocks()  # not an input: what a lane may be like, for the head
CARD_TRAITS = Blocks()  # and what a face-up card may be like
