"""Asking a card bot for its move. It is never handed a deck, nor a rival's private record."""

from sfsim.bots.chooser import Handle, Seat, open_seat
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.pointers import caller_of
from sfsim.compiled.records import Records
from sfsim.engine.cards.moves import Move
from sfsim.engine.cards.state import State
from sfsim.engine.streams import random_below

_call = caller_of(Move(0, 0, 0, 0))


@kernel
def open_cards_seat(seat: Seat, number: int, seed: int, deal: int) -> None:
    open_seat(seat, number, seed, deal)
    seat.recall_key = random_below(seat.stream, 1 << 31)


@inline_kernel
def ask(bot: Handle, state: State, seats: Records[Seat]) -> Move:
    seat = state.public.seat
    view = state.public, state.private[seat], seats[seat]
    move: Move = _call(bot.choose, (bot.parameters, bot.memories[seat], *view))
    return move
