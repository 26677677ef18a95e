"""One decision of any fast bot."""

from sfsim.bots.board import planner, strategist
from sfsim.bots.board.keeping import choose_tickets
from sfsim.bots.board.placing import choose_place
from sfsim.bots.board.plan import catch_up
from sfsim.bots.board.policies import PLANNER_POLICY, RANDOM_POLICY
from sfsim.bots.board.random_bot import choose_at_random
from sfsim.engine.board.layout import DRAWING, KEEPING, OPENING, PLACING
from sfsim.engine.board.moves import PLACE_STACK, move_of
from sfsim.engine.jit import Record, inline_kernel


@inline_kernel
def choose_move(brief: Record, table: Record, own: Record, mind: Record) -> int:
    if table.phase == PLACING and brief.board.chance_places:
        return move_of(PLACE_STACK, table.chance_location)
    if brief.policy == RANDOM_POLICY:
        return choose_at_random(brief.board, table, own, mind.notes.stream)
    if table.phase != DRAWING:
        catch_up(brief, table, own, mind)
    if table.phase == OPENING or table.phase == KEEPING:
        return choose_tickets(brief, table, own, mind)
    if table.phase == PLACING:
        return choose_place(brief, table, own, mind)
    if brief.policy == PLANNER_POLICY:
        return planner.choose_turn(brief, table, own, mind)
    return strategist.choose_turn(brief, table, own, mind)
