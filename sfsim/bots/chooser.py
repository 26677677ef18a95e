"""The compiled side of a policy, and how the game loops reach it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from sfsim.bots.policy import policies_of
from sfsim.bots.spec import Bot
from sfsim.compiled.decorators import EntryPoint, inline_kernel
from sfsim.compiled.pointers import address_of
from sfsim.compiled.records import Int64s, Record, sized
from sfsim.editions.limits import MAX_PLAYERS
from sfsim.editions.model import Edition
from sfsim.engine.streams import FIRST_SEAT_STREAM, Stream, open_stream

NO_PLAN = -1


class Seat(Record):
    """What any policy is given for its seat, beside a memory of its own."""

    stream: Stream  # for all its chance
    game: int  # differs from game to game, so that it knows when to forget; never 0
    blocked: int  # for the `players` table: times that a rival broke its plan, or NO_PLAN
    recall_key: int  # in The Card Game, decides which cards a forgetful bot forgets


@inline_kernel
def open_seat(seat: Seat, number: int, seed: int, deal: int) -> None:
    open_stream(seat.stream, seed, deal, FIRST_SEAT_STREAM + number)
    seat.game += 1
    seat.blocked = NO_PLAN


class NoMemory(Record):
    unused: int


class Chooser(ABC):
    """Makes a policy's decisions.

    `choose` takes its parameters, its memory, and then the family's view of the game: see `ask`
    in the family's `seats`. It returns a legal move, and may take that move as played.
    """

    choose: ClassVar[EntryPoint[..., Any]]
    memory: ClassVar[type[Record]] = NoMemory  # one a seat, all zeros at first

    @abstractmethod
    def prepare(self, bot: Bot, edition: Edition, rules: Any) -> Record:
        """The bot's parameters, given the engine's record of the edition. Threads share them."""

    def decide(self, parameters: Any, memory: Any, *view: Any) -> Any:
        """One decision, from Python. A policy that does not play in bulk adds its work here."""
        return self.choose(parameters, memory, *view)

    def tell(self, memory: Any, chosen: Any, played: Any) -> None:  # noqa: B027
        """In stepped play, learn what its seat really played. Either move may be None."""


class Prepared(NamedTuple):
    """A bot that is ready to play one edition at one player count."""

    chooser: Chooser
    parameters: Any


def prepare_bot(bot: Bot, edition: Edition, rules: Record) -> Prepared:
    package = policies_of(edition.family.name)[bot.policy].package
    chooser: Chooser = import_module(f"{package}.chooser").CHOOSER
    return Prepared(chooser, chooser.prepare(bot, edition, rules))


class Handle(Record):
    """The addresses by which a compiled loop asks a bot of any policy."""

    choose: int
    parameters: int
    memories: Int64s = sized(MAX_PLAYERS)


class Handles:
    """Bots with fresh memories, for one thread. Keep this while `records` is in use."""

    def __init__(self, bots: Sequence[Prepared], players: int) -> None:
        self._bots = bots
        self.memories = [[bot.chooser.memory() for _ in range(players)] for bot in bots]
        self.records = Handle.array(len(bots))
        for handle, bot, memories in zip(self.records, bots, self.memories, strict=True):
            handle.choose = address_of(bot.chooser.choose)
            handle.parameters = address_of(bot.parameters)
            handle.memories[:players] = [address_of(memory) for memory in memories]
