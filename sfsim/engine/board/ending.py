"""When a game ends and who wins a tie. Bots may call all of this: it reads nothing hidden."""

from sfsim.compiled.decorators import inline_kernel
from sfsim.engine.board.state import (
    BY_CARS,
    BY_EARLIER_SEAT,
    BY_LATER_SEAT,
    BY_PATH,
    BY_SOUVENIRS,
    BY_STATIONS,
    BY_TICKETS,
    Board,
    Public,
)


@inline_kernel
def closing_turns(board: Board, trigger: int) -> int:
    """All players' turns after the one in which the seat `trigger` sets off the end."""
    rest_of_round = board.finishes_round * (board.players - 1 - trigger)
    return rest_of_round + board.closing_rounds * board.players


@inline_kernel
def turns_after_trigger(board: Board, trigger: int, seat: int) -> int:
    """How many of those are this seat's: 0, 1 or 2."""
    return board.finishes_round * (seat > trigger) + board.closing_rounds


@inline_kernel
def turns_to_come(board: Board, public: Public, seat: int) -> int:
    """Once the end is set off, the turns that a seat has after the one now being played."""
    wait = seat - public.seat + board.players * (seat <= public.seat)
    left = public.last_turn - public.turn
    return (left >= wait) * (1 + (left >= wait + board.players))


@inline_kernel
def is_last_turn(board: Board, public: Public) -> bool:
    """Whether the end is set off, and the seat to move has no turn after this one."""
    return (public.last_turn > 0) & (public.last_turn < public.turn + board.players)


@inline_kernel
def rank_of(
    board: Board, public: Public, seat: int, total: int, completed: int, holds_path: bool
) -> int:
    """A score and its tie-breaks in one number. The highest wins."""
    player, weights = public.players[seat], board.tie_weights
    rank: int = total * board.point_weight
    rank += weights[BY_TICKETS] * completed + weights[BY_PATH] * holds_path
    rank += weights[BY_SOUVENIRS] * player.souvenirs + weights[BY_CARS] * player.cars
    rank += weights[BY_LATER_SEAT] * seat + weights[BY_EARLIER_SEAT] * (board.players - 1 - seat)
    rank += weights[BY_STATIONS] * (board.stations - player.stations)
    return rank
