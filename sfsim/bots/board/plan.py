"""One network of links for all of a seat's tickets, kept up to date as lanes are claimed."""

from sfsim.bots.board.layout import OUT_OF_REACH
from sfsim.bots.board.outlook import judge_time_and_tokens
from sfsim.bots.board.paths import make_free, measure_distances, trace_path
from sfsim.bots.board.policies import PLANNER_POLICY
from sfsim.bots.board.prices import cheapest_left, copy_matrix, lay_out_prices, store_opening_lanes
from sfsim.engine.bits import WORD, clear_bit, has_bit, lowest_bit, set_bit
from sfsim.engine.board.layout import NONE, OPENING
from sfsim.engine.board.tickets import is_connected
from sfsim.engine.jit import Array, Record, inline_kernel, kernel
from sfsim.engine.records import clear
from sfsim.engine.streams import FIRST_SEAT_STREAM, open_stream
from sfsim.engine.vectors import load, store, to_bits

_EVERY_WORD = 0xFF


@inline_kernel
def reset_minds(board: Record, minds: Array, seed: int, deal: int) -> None:
    for seat in range(board.players):
        clear(minds[seat].notes)
        clear(minds[seat].outlook)
        minds[seat].notes.stale = 1
        open_stream(minds[seat].notes.stream, seed, deal, FIRST_SEAT_STREAM + seat)


def forget_plan(mind: Record) -> None:
    """A bot takes its choice as played. If something else is, it must think again."""
    mind["notes"]["stale"] = 1


@inline_kernel
def catch_up(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Take in rivals' claims on the plan, and mark it if they spoil it."""
    notes, player = mind.notes, table.players[own.seat]
    for word in range(brief.board.lane_words):
        while notes.plan_lanes[word] & ~player.open_lanes[word]:
            closed = word * WORD + lowest_bit(notes.plan_lanes[word] & ~player.open_lanes[word])
            _mend_link(brief, player, mind, closed)


@inline_kernel
def _mend_link(brief: Record, player: Record, mind: Record, closed: int) -> None:
    notes, lanes = mind.notes, brief.board.lanes
    entry, left = (
        mind.plan[mind.plan_index[lanes[closed].link]],
        cheapest_left(brief, player, closed),
    )
    if left == closed:
        _strike_link(brief, mind, closed)
        notes.blocked += player.network[lanes[closed].start] != player.network[lanes[closed].end]
        notes.stale = 1
    else:
        notes.stale |= lanes[left].length != lanes[entry.lane].length
        entry.lane = entry.other = left
        clear_bit(notes.plan_lanes, closed)


@inline_kernel
def _strike_link(brief: Record, mind: Record, lane: int) -> None:
    board, notes = brief.board, mind.notes
    index = mind.plan_index[board.lanes[lane].link]
    notes.plan_cars -= board.lanes[mind.plan[index].lane].length
    notes.plan_size -= 1
    mind.plan[index] = mind.plan[notes.plan_size]
    mind.plan_index[mind.plan[index].link] = index
    store(notes.plan_lanes, 0, load(notes.plan_lanes, 0) & load(board.all_but_link[lane], 0))


@inline_kernel
def note_own_claim(brief: Record, player: Record, mind: Record, number: int) -> None:
    """A claim off the plan changes it if it touches it, or takes cars that it needs."""
    board, notes, lane = brief.board, mind.notes, brief.board.lanes[number]
    if has_bit(notes.plan_lanes, number):
        _strike_link(brief, mind, number)
    else:
        notes.stale |= is_on_plan(board, notes, lane.start) | is_on_plan(board, notes, lane.end)
        notes.stale |= notes.abandoned_stake > 0
        if brief.policy != PLANNER_POLICY:
            mind.paths[0].size, mind.paths[0].links[0] = 1, lane.link
            make_free(brief, mind, mind.paths[0])
    notes.stale |= notes.plan_cars > player.cars - lane.length


@inline_kernel
def is_on_plan(board: Record, notes: Record, location: int) -> bool:
    there = load(notes.plan_lanes, 0) & load(board.lanes_at[location], 0)
    return to_bits(there == 0) != _EVERY_WORD


@inline_kernel
def file_tickets(board: Record, player: Record, own: Record, mind: Record) -> None:
    notes = mind.notes
    for seen in range(notes.tickets_seen, player.ticket_count):
        index, ticket = seen, own.tickets[seen]
        points = board.tickets[ticket].points
        while index > 0 and board.tickets[mind.tickets[index - 1]].points < points:
            mind.tickets[index] = mind.tickets[index - 1]
            index -= 1
        mind.tickets[index] = ticket
        notes.ticket_points += points
        set_bit(notes.held, ticket)
    notes.tickets_seen = player.ticket_count


@kernel
def replan(brief: Record, table: Record, own: Record, mind: Record, measured: int) -> None:
    """Plan the open tickets, dearest first, leaving out those for which the cars will not do.

    With `measured`, distances are measured even if no ticket is open.
    """
    notes, player = mind.notes, table.players[own.seat]
    file_tickets(brief.board, player, own, mind)
    notes.stale = notes.plan_size = notes.plan_cars = notes.plan_stake = notes.abandoned_stake = 0
    notes.started = 1
    store(notes.plan_lanes, 0, 0)
    open_tickets = 0
    for index in range(notes.tickets_seen):
        open_tickets += not is_connected(player, brief.board.tickets[own.tickets[index]])
    if not (open_tickets or measured):
        return
    judge_time_and_tokens(brief, table, own, mind)
    _survey_board(brief, table, own, mind)
    for index in range(notes.tickets_seen if open_tickets else 0):
        ticket, path = brief.board.tickets[mind.tickets[index]], mind.paths[0]
        if not is_connected(player, ticket):
            open_tickets -= 1
            trace_path(brief, mind, ticket, path)
            plan_ticket(brief, player, mind, ticket, path, open_tickets + measured)


@inline_kernel
def _survey_board(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Every game opens on the same board, so that is measured once."""
    if table.phase == OPENING and mind.opening_key == brief.key:
        copy_matrix(brief, mind.opening_prices, mind.step_prices)
        copy_matrix(brief, mind.opening_distances, mind.distances)
        store_opening_lanes(brief, mind)
        return
    lay_out_prices(brief, table, own.seat, mind)
    measure_distances(brief, mind)
    if table.phase == OPENING:
        mind.opening_key = brief.key
        copy_matrix(brief, mind.step_prices, mind.opening_prices)
        copy_matrix(brief, mind.distances, mind.opening_distances)


@kernel
def plan_ticket(
    brief: Record, player: Record, mind: Record, ticket: Record, path: Record, more: int
) -> None:
    """Add a ticket's path to the plan if the cars will do.

    The `planner` needs the distances only if there are `more` tickets to come.
    """
    notes, stake = mind.notes, ticket.points + ticket.penalty
    if path.cars > player.cars - notes.plan_cars:
        notes.abandoned_stake += stake
        return
    notes.plan_stake += stake
    notes.plan_cars += path.cars
    for index in range(path.size):
        _plan_link(brief, player, mind, path.links[index], stake)
    if path.size and (more or brief.policy != PLANNER_POLICY):
        make_free(brief, mind, path)


@inline_kernel
def _plan_link(brief: Record, player: Record, mind: Record, link: int, stake: int) -> None:
    notes, lane = mind.notes, mind.best_lane[link]
    entry, sibling = mind.plan[notes.plan_size], brief.board.lanes[lane].sibling
    has_choice = has_bit(player.open_lanes, sibling) & (brief.lane_price[sibling] < OUT_OF_REACH)
    entry.link, entry.lane, entry.other = link, lane, sibling if has_choice else lane
    entry.colour, mind.plan_index[link] = NONE, notes.plan_size
    mind.lane_stake[lane] = mind.lane_stake[sibling] = stake
    while brief.board.lanes[sibling].sibling != lane:
        sibling = brief.board.lanes[sibling].sibling
        mind.lane_stake[sibling] = stake
    notes.plan_size += 1
    open_lanes = load(player.open_lanes, 0)
    on_link = open_lanes ^ (open_lanes & load(brief.board.all_but_link[lane], 0))
    store(notes.plan_lanes, 0, load(notes.plan_lanes, 0) | on_link)
