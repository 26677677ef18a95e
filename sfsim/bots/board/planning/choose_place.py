"""Where to put a spare souvenir stack."""

from sfsim.bots.board.planning.paths import distance
from sfsim.bots.board.planning.plan import replan
from sfsim.bots.board.planning.records import OUT_OF_REACH, PRICE_UNIT, Memory, PlanningBot
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.vectors import FLOATS, WIDTH, load, store
from sfsim.engine.board.legal import may_place_at
from sfsim.engine.board.moves import PLACE_STACK, move_of
from sfsim.engine.board.state import NONE, WILD, Board, Private, Public


@kernel
def choose_place(bot: PlanningBot, public: Public, own: Private, memory: Memory) -> int:
    board, weights, worth = bot.board, bot.weights, memory.place_worth
    if memory.notes.stale:
        replan(bot, public, own, memory, 1)
    for first in range(0, board.location_count, FLOATS):
        store(worth, first, load(bot.place_worth, first))
    for index in range(bot.link_count if weights.place_beside_stacks else 0):
        link = bot.links[index]
        worth[link.start] += weights.place_beside_stacks * public.has_stack[link.end]
        worth[link.end] += weights.place_beside_stacks * public.has_stack[link.start]
    _add_plan_worth(bot, public, own, memory)
    best = NONE
    for location in range(board.location_count):
        if may_place_at(board, public, location) and (
            best == NONE or worth[location] > worth[best]
        ):
            best = location
    return move_of(PLACE_STACK, best)


@inline_kernel
def _add_plan_worth(bot: PlanningBot, public: Public, own: Private, memory: Memory) -> None:
    board, weights, worth = bot.board, bot.weights, memory.place_worth
    if memory.notes.plan_size == 0:
        return
    for first in range(0, board.location_count, WIDTH):
        store(memory.is_counted, first, 0)
    for index in range(memory.notes.plan_size):
        entry = memory.plan[index]
        ready = min(_lacking(board, own, entry.lane), _lacking(board, own, entry.other)) <= 0
        link = bot.links[entry.link]
        for here, there in ((link.start, link.end), (link.end, link.start)):
            worth[here] += weights.place_on_plan * (1 - memory.is_counted[here])
            memory.is_counted[here] = 1
            worth[here] += weights.place_ready * ready + weights.place_plan_link
            worth[here] += weights.place_plan_length * board.lanes[entry.lane].length
            worth[here] += weights.place_shared_lane * public.has_stack[there]
    for index in range(public.players[own.seat].ticket_count):
        ticket = board.tickets[own.tickets[index]]
        worth[ticket.start] += weights.place_ticket_end
        worth[ticket.end] += weights.place_ticket_end
    anchor = bot.links[memory.plan[0].link].start
    for location in range(board.location_count if weights.place_distance else 0):
        away = distance(bot, memory, anchor, location)
        worth[location] += (
            weights.place_distance * away / PRICE_UNIT if away < OUT_OF_REACH else 0.0
        )


@inline_kernel
def _lacking(board: Board, own: Private, number: int) -> int:
    lane = board.lanes[number]
    return lane.length - own.hand[lane.colour] - own.hand[WILD]
