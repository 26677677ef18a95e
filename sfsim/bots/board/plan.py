"""One network of links for all of a seat's tickets, kept up to date as lanes are claimed."""

from sfsim.bots.board.layout import FAR, SECURED
from sfsim.bots.board.outlook import judge_time_and_tokens
from sfsim.bots.board.prices import (
    distance,
    lay_out_prices,
    measure_distances,
    next_stop,
    price_link,
    reset_prices,
    set_price,
)
from sfsim.engine.bits import clear_bit, has_bit, set_bit
from sfsim.engine.board.tickets import is_connected
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.records import clear
from sfsim.engine.streams import FIRST_SEAT_STREAM, open_stream

TOO_MANY_CARS = 10_000


@inline_kernel
def reset_mind(mind: Record, seed: int, deal: int, seat: int) -> None:
    clear(mind.notes)
    open_stream(mind.notes.stream, seed, deal, FIRST_SEAT_STREAM + seat)


@inline_kernel
def catch_up(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Take in the claims and tickets since the last decision; mark the plan if they spoil it."""
    notes, player = mind.notes, table.players[own.seat]
    if not notes.started:
        reset_prices(brief, mind)
        notes.started = notes.stale = 1
    for index in range(notes.claims_seen, table.claim_count):
        lane = table.claims[index]
        link, planned = brief.board.lanes[lane].link, has_bit(notes.plan_lanes, lane)
        planned_length = brief.board.lanes[mind.best_lane[link]].length
        if table.owner[lane] == own.seat:
            set_price(mind.link_prices, brief.links[link], SECURED)
            if planned:
                _strike_from_plan(brief, mind, lane)
                notes.plan_cars -= planned_length
            notes.stale |= not planned or notes.plan_cars > player.cars
        elif price_link(brief, player, mind, lane) == FAR:
            if planned:
                _strike_from_plan(brief, mind, lane)
                notes.blocked += 1
                notes.stale = 1
        elif planned:
            notes.stale |= planned_length != brief.board.lanes[mind.best_lane[link]].length
    notes.claims_seen = table.claim_count
    while notes.tickets_seen < player.ticket_count:
        _file_ticket(brief.board, mind, own.tickets[notes.tickets_seen])


@inline_kernel
def _file_ticket(board: Record, mind: Record, ticket: int) -> None:
    index, points = mind.notes.tickets_seen, board.tickets[ticket].points
    while index > 0 and board.tickets[mind.tickets[index - 1]].points < points:
        mind.tickets[index] = mind.tickets[index - 1]
        index -= 1
    mind.tickets[index] = ticket
    mind.notes.tickets_seen += 1
    set_bit(mind.notes.held, ticket)
    mind.notes.stale = 1


@inline_kernel
def _strike_from_plan(brief: Record, mind: Record, claimed: int) -> None:
    notes, lanes = mind.notes, brief.board.lanes
    notes.plan_size -= 1
    gap = mind.plan_index[lanes[claimed].link]
    mind.plan[gap] = mind.plan[notes.plan_size]
    mind.plan_index[mind.plan[gap].link] = gap
    lane = claimed
    while has_bit(notes.plan_lanes, lane):
        clear_bit(notes.plan_lanes, lane)
        lane = lanes[lane].sibling


@kernel
def replan(brief: Record, table: Record, own: Record, mind: Record, measured: int) -> None:
    """Plan the open tickets, dearest first, leaving out those for which the cars will not do.

    With `measured`, distances end up as what a further path would add to the plan.
    """
    notes, player = mind.notes, table.players[own.seat]
    notes.stale = notes.plan_size = notes.plan_cars = notes.plan_stake = notes.abandoned_stake = 0
    notes.planned_at_claim = table.claim_count
    for word in range(brief.board.lane_words):
        notes.plan_lanes[word] = 0
    judge_time_and_tokens(brief, table, own, mind)
    lay_out_prices(brief, table, own, mind)
    outdated = True
    for index in range(notes.tickets_seen):
        ticket = brief.board.tickets[mind.tickets[index]]
        if is_connected(player, ticket):
            continue
        if outdated:
            measure_distances(brief, mind)
        cars, links = path_needs(brief, mind, ticket)
        fits = cars <= player.cars - notes.plan_cars
        if fits:
            add_to_plan(brief, mind, ticket)
        else:
            notes.abandoned_stake += ticket.points + ticket.penalty
        outdated = fits and links > 0
    if measured and outdated:
        measure_distances(brief, mind)


@kernel
def path_needs(brief: Record, mind: Record, ticket: Record) -> tuple[int, int]:
    """The cars and links that a ticket would add to the plan."""
    here, goal = ticket.start, ticket.end
    if distance(brief, mind, goal, here) == FAR:
        return TOO_MANY_CARS, 0
    cars = links = 0
    while here != goal:
        there = next_stop(brief, mind, here, goal)
        cell = here * brief.stride + there
        is_new = mind.step_prices[cell] != SECURED
        cars += is_new * brief.board.lanes[mind.best_lane[brief.link_at[cell]]].length
        links += is_new
        mind.path[here], here = there, there
    return cars, links


@kernel
def add_to_plan(brief: Record, mind: Record, ticket: Record) -> None:
    """Plan the path that `path_needs` last traced. Distances must then be measured again."""
    notes, here = mind.notes, ticket.start
    notes.plan_stake += ticket.points + ticket.penalty
    while here != ticket.end:
        cell = here * brief.stride + mind.path[here]
        link, here = brief.link_at[cell], mind.path[here]
        if mind.step_prices[cell] != SECURED:
            _plan_link(brief, mind, link)
        if mind.link_prices[cell] != SECURED:
            mind.plan[mind.plan_index[link]].stake += ticket.points + ticket.penalty


@inline_kernel
def _plan_link(brief: Record, mind: Record, link: int) -> None:
    notes, lane = mind.notes, mind.best_lane[link]
    set_price(mind.step_prices, brief.links[link], SECURED)
    set_price(mind.distances, brief.links[link], SECURED)
    mind.plan_index[link] = notes.plan_size
    entry = mind.plan[notes.plan_size]
    entry.link, entry.stake, entry.colour, entry.reserved = link, 0, 0, 0
    notes.plan_size += 1
    notes.plan_cars += brief.board.lanes[lane].length
    while not has_bit(notes.plan_lanes, lane):
        set_bit(notes.plan_lanes, lane)
        lane = brief.board.lanes[lane].sibling
