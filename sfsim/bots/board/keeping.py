"""Which tickets to keep, and what drawing more would bring."""

from typing import NamedTuple

from sfsim.bots.board.layout import FAR, OUT_OF_REACH, PRICE_UNIT
from sfsim.bots.board.outlook import chance_in_time
from sfsim.bots.board.paths import distance, trace_path
from sfsim.bots.board.plan import is_on_plan, plan_ticket, replan
from sfsim.bots.board.policies import PLANNER_POLICY
from sfsim.engine.bits import count_bits, has_bit
from sfsim.engine.board.layout import LEFT_THE_GAME, NONE
from sfsim.engine.board.legal import fewest_to_keep, offers_token
from sfsim.engine.board.moves import KEEP_TICKETS, move_of
from sfsim.engine.board.tickets import is_connected
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import FLOATS, Vector, from_bits, gather, load, to_bits, total, where


class Prospect(NamedTuple):
    """One ticket, or a vector of them, with what it would add to the plan."""

    points: Vector
    penalty: Vector
    is_done: Vector
    price: Vector
    cars: Vector
    links: Vector


@inline_kernel
def _expected_gain(
    brief: Record, table: Record, mind: Record, ticket: Prospect, plan_chance: float
) -> Vector:
    weights, notes, player = brief.weights, mind.notes, table.players[table.seat]
    points = ticket.points + weights.bonus_tickets * brief.board.most_tickets_bonus
    cars, links = ticket.cars + notes.plan_cars, ticket.links + notes.plan_size
    spare_cars = player.cars - cars
    in_time = chance_in_time(brief, player, mind.outlook.turns_left - 1, cars, links)
    chance = in_time * max(0.0, 1 - weights.effort_cars * ticket.links / max(1 + spare_cars, 1))
    worth = chance * points - (1 - chance) * ticket.penalty
    worth -= weights.keep_price / PRICE_UNIT * ticket.price
    worth -= weights.keep_car * ticket.cars + weights.keep_link * ticket.links
    worth -= weights.keep_stake * notes.plan_stake * (plan_chance - in_time)
    worth += weights.keep_later if table.turn else weights.keep_opening
    is_lost = (spare_cars < 0) | (table.last_turn > 0)
    worth = where(is_lost, 0 - ticket.penalty, worth)
    return where(ticket.is_done, points, max(worth, 0 - ticket.penalty) if table.turn else worth)


@inline_kernel
def _plan_chance(brief: Record, table: Record, mind: Record) -> float:
    notes, turns_left = mind.notes, mind.outlook.turns_left - 1
    player = table.players[table.seat]
    return chance_in_time(brief, player, turns_left, notes.plan_cars, notes.plan_size)


@kernel
def choose_tickets(brief: Record, table: Record, own: Record, mind: Record) -> int:
    """Keep the best ticket given those before it, for as long as that is a gain or required.

    The plan is left as it should be once they are kept.
    """
    replan(brief, table, own, mind, 1)
    player, kept = table.players[own.seat], 0
    for count in range(own.offer_size):
        best, best_worth, plan_chance = NONE, 0.0, _plan_chance(brief, table, mind)
        for index in range(own.offer_size):
            if (kept >> index) & 1 == 0:
                ticket = brief.board.tickets[own.offer[index]]
                prospect = _trace_prospect(brief, player, mind, ticket, mind.paths[index])
                worth = _expected_gain(brief, table, mind, prospect, plan_chance)
                if brief.policy != PLANNER_POLICY and table.turn == 0:
                    worth += _path_appeal(brief, table, own, mind, mind.paths[index])
                    worth += brief.weights.keep_another * (count > 0)
                if best == NONE or worth > best_worth:
                    best, best_worth = index, worth
        if best_worth <= 0 and count >= fewest_to_keep(brief.board, table, own):
            break
        kept |= 1 << best
        ticket = brief.board.tickets[own.offer[best]]
        plan_ticket(brief, player, mind, ticket, mind.paths[best], own.offer_size - count - 1)
    return move_of(KEEP_TICKETS, kept)


@inline_kernel
def _trace_prospect(
    brief: Record, player: Record, mind: Record, ticket: Record, path: Record
) -> Prospect:
    trace_path(brief, mind, ticket, path)
    price = distance(brief, mind, ticket.start, ticket.end)
    return Prospect(
        ticket.points, ticket.penalty, is_connected(player, ticket), price, path.cars, path.size
    )


@kernel
def _path_appeal(brief: Record, table: Record, own: Record, mind: Record, path: Record) -> float:
    """What the `strategist` sees in a path besides its ticket: points, tokens, cards and rivals."""
    weights, lanes, appeal = brief.weights, brief.board.lanes, 0.0
    for index in range(path.size):
        number = mind.best_lane[path.links[index]]
        lane, is_last = lanes[number], has_bit(table.last_lanes, number)
        held = max(own.hand[lane.colour], own.hand[lanes[lane.sibling].colour])
        appeal += weights.keep_points * lane.points + weights.keep_ferry * lane.ferries
        appeal += weights.keep_cards * min(held, lane.length - lane.ferries)
        appeal += is_last * weights.keep_traffic * brief.lane_facts.traffic[number]
        appeal += is_last * weights.keep_detour * brief.lane_facts.detour[number]
    for index in range(table.stack_count):
        location, passes = table.stacks[index], False
        for step in range(path.size):
            link = brief.links[path.links[step]]
            passes |= (link.start == location) | (link.end == location)
        is_new = offers_token(table, own.seat, location) & passes
        appeal += weights.keep_token * (
            is_new and not is_on_plan(brief.board, mind.notes, location)
        )
    return appeal


@inline_kernel
def _guess_prospects(brief: Record, player: Record, mind: Record, first: int) -> Prospect:
    facts, network = brief.ticket_facts, player.network
    price = gather(mind.distances, facts.cell, first)
    cars_per_price = brief.cars_per_price * brief.weights.tickets_cars
    cars = where(price < OUT_OF_REACH, price * cars_per_price, FAR)
    is_done = gather(network, facts.start, first) == gather(network, facts.end, first)
    points, penalty = load(facts.points, first), load(facts.penalty, first)
    return Prospect(points, penalty, is_done, price, cars, cars * brief.turns_per_claimed_car)


@kernel
def expected_ticket_gain(brief: Record, table: Record, own: Record, mind: Record) -> float:
    """The mean gain from a ticket turn, over the tickets that this seat could be offered."""
    board, plan_chance = brief.board, _plan_chance(brief, table, mind)
    drawn = min(board.drawn_tickets, table.tickets_left)
    gains = losses = 0.0
    candidates = losers = 0
    for first in range(0, board.ticket_count, FLOATS):
        unheld = (brief.all_tickets[first >> 6] ^ mind.notes.held[first >> 6]) >> (first & 63)
        rejected = gather(own.rejected, board.numbers, first)
        on_offer = (rejected > LEFT_THE_GAME) & (rejected <= table.tickets_drawn + drawn)
        on_offer = on_offer & from_bits(unheld)
        prospects = _guess_prospects(brief, table.players[own.seat], mind, first)
        worth = on_offer * _expected_gain(brief, table, mind, prospects, plan_chance)
        gains += total(max(worth, 0))
        losses += total(min(worth, 0))
        losers += count_bits(to_bits(worth < 0))
        candidates += count_bits(to_bits(on_offer))
    share = losers / max(1, candidates)
    forced_losers = _expected_forced_losers(share, drawn, min(board.drawn_keep, drawn))
    return drawn * gains / max(1, candidates) + forced_losers * losses / max(1, losers)


@inline_kernel
def _expected_forced_losers(losing_share: float, drawn: int, must_keep: int) -> float:
    expected, ways = 0.0, 1.0
    for winners in range(must_keep):
        chance = ways * (1 - losing_share) ** winners * losing_share ** (drawn - winners)
        expected += chance * (must_keep - winners)
        ways *= (drawn - winners) / (winners + 1)
    return expected
