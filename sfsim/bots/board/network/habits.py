"""Holding `master` to a habit, so that what the habit costs can be measured."""

from sfsim.bots.board.network.records import Habit, Memory
from sfsim.compiled.bits import count_bits
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.engine.board import moves
from sfsim.engine.board.state import NEW_TURN, NONE, OPENING, Board, Private, Public


@kernel
def keep_to_habit(board: Board, habit: Habit, memory: Memory, public: Public, own: Private) -> int:
    """The best of the moves just weighed that the habit allows, or else the best of all."""
    chosen, worth = memory.chosen, -(1 << 60)
    for index in range(memory.weighed_count):
        weighed = memory.weighed[index]
        if weighed.worth > worth and habit_allows(board, habit, public, own, weighed.move):
            chosen, worth = weighed.move, weighed.worth
    return chosen


@inline_kernel
def habit_allows(board: Board, habit: Habit, public: Public, own: Private, move: int) -> bool:
    kind, target = moves.kind_of(move), moves.target_of(move)
    if public.phase == OPENING:
        return habit.keeps == 0 or count_bits(target) == min(habit.keeps, own.offer_size)
    if public.phase != NEW_TURN:
        return True
    turn = (public.turn - 1) // board.players + 1
    if kind == moves.DRAW_TICKETS:
        return turn >= habit.draws_from and (habit.draws_before == 0 or turn < habit.draws_before)
    if turn == habit.draws_on:
        return False
    if kind == moves.CLAIM:
        is_awaited = habit.link == NONE or habit.link == board.lanes[target].link
        return turn >= habit.waits_until or not is_awaited
    return habit.claims_at == 0 or public.players[own.seat].hand_size < habit.claims_at
