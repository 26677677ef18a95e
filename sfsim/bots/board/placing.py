"""Where to put a spare souvenir stack."""

from sfsim.bots.board.layout import OUT_OF_REACH, PRICE_UNIT
from sfsim.bots.board.paths import distance
from sfsim.bots.board.plan import replan
from sfsim.engine.board.layout import NONE, WILD
from sfsim.engine.board.legal import may_place_at
from sfsim.engine.board.moves import PLACE_STACK, move_of
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import FLOATS, WIDTH, load, store


@kernel
def choose_place(brief: Record, table: Record, own: Record, mind: Record) -> int:
    board, weights, worth = brief.board, brief.weights, mind.place_worth
    if mind.notes.stale:
        replan(brief, table, own, mind, 1)
    for first in range(0, board.location_count, FLOATS):
        store(worth, first, load(brief.place_worth, first))
    for index in range(brief.link_count if weights.place_beside_stacks else 0):
        link = brief.links[index]
        worth[link.start] += weights.place_beside_stacks * table.has_stack[link.end]
        worth[link.end] += weights.place_beside_stacks * table.has_stack[link.start]
    _add_plan_worth(brief, table, own, mind)
    best = NONE
    for location in range(board.location_count):
        if may_place_at(board, table, location) and (best == NONE or worth[location] > worth[best]):
            best = location
    return move_of(PLACE_STACK, best)


@inline_kernel
def _add_plan_worth(brief: Record, table: Record, own: Record, mind: Record) -> None:
    board, weights, worth = brief.board, brief.weights, mind.place_worth
    if mind.notes.plan_size == 0:
        return
    for first in range(0, board.location_count, WIDTH):
        store(mind.is_counted, first, 0)
    for index in range(mind.notes.plan_size):
        entry = mind.plan[index]
        ready = min(_lacking(board, own, entry.lane), _lacking(board, own, entry.other)) <= 0
        link = brief.links[entry.link]
        for here, there in ((link.start, link.end), (link.end, link.start)):
            worth[here] += weights.place_on_plan * (1 - mind.is_counted[here])
            mind.is_counted[here] = 1
            worth[here] += weights.place_ready * ready + weights.place_plan_link
            worth[here] += weights.place_plan_length * board.lanes[entry.lane].length
            worth[here] += weights.place_shared_lane * table.has_stack[there]
    for index in range(table.players[own.seat].ticket_count):
        ticket = board.tickets[own.tickets[index]]
        worth[ticket.start] += weights.place_ticket_end
        worth[ticket.end] += weights.place_ticket_end
    anchor = brief.links[mind.plan[0].link].start
    for location in range(board.location_count if weights.place_distance else 0):
        away = distance(brief, mind, anchor, location)
        worth[location] += (
            weights.place_distance * away / PRICE_UNIT if away < OUT_OF_REACH else 0.0
        )


@inline_kernel
def _lacking(board: Record, own: Record, number: int) -> int:
    lane = board.lanes[number]
    return lane.length - own.hand[lane.colour] - own.hand[WILD]
