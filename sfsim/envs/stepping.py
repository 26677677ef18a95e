"""What the two families' batch kernels are given, and what they fill."""

from collections.abc import Callable
from typing import NamedTuple

from sfsim.compiled.decorators import inline_kernel
from sfsim.compiled.records import Array, Record

DEAL = -1  # in place of an action: leave this game, and deal its next


class Seating(Record):
    seed: int
    players: int
    has_opponents: int
    learner: int  # its seat among them, from 0; or NEXT_SEAT


NEXT_SEAT = -1  # the learner moves on one seat with each game


class Stepped(NamedTuple):
    """A row for each game. All come in as zeros."""

    observations: Array
    masks: Array
    seats: Array
    rewards: Array
    done: Array


class Stepper(NamedTuple):
    table: type[Record]  # one game's state
    step: Callable[..., None]  # (seating, tables, opponents, deals, actions, stepped)


@inline_kernel
def opponent_at(seating: Seating, deals: Array, game: int, seat: int) -> int:
    """Which of a game's opponents has this seat, counting on from the learner's; -1 for none."""
    if not seating.has_opponents:
        return -1
    learner = seating.learner
    if learner == NEXT_SEAT:
        learner = (game + deals[game] // len(deals)) % seating.players
    return (seat - learner + seating.players) % seating.players - 1
