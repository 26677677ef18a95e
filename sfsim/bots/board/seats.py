"""Asking a board bot for its move. It is never handed a deck, nor a rival's private record."""

from sfsim.bots.board.footprints import Footprints
from sfsim.bots.chooser import Handle, Seat, open_seat
from sfsim.compiled.bits import as_int64
from sfsim.compiled.blocks import clear
from sfsim.compiled.decorators import inline_kernel
from sfsim.compiled.pointers import caller_of
from sfsim.compiled.records import Record, Records, sized
from sfsim.editions.limits import MAX_PLAYERS
from sfsim.engine.board.state import Board, State

_call = caller_of(0)


class Seats(Record, aligned=True):
    footprints: Footprints
    each: Records[Seat] = sized(MAX_PLAYERS)


@inline_kernel
def open_seats(board: Board, seats: Seats, seed: int, deal: int) -> None:
    clear(seats.footprints)
    for seat in range(board.players):
        open_seat(seats.each[seat], seat, seed, deal)


@inline_kernel
def ask(bot: Handle, state: State, seats: Seats) -> int:
    seat = state.public.seat
    view = state.public, state.private[seat], seats.each[seat], seats.footprints
    return as_int64(_call(bot.choose, (bot.parameters, bot.memories[seat], *view)))
