"""Which tickets to keep, and what drawing more would bring."""

from sfsim.bots.board.layout import FAR, PRICE_UNIT
from sfsim.bots.board.outlook import chance_in_time
from sfsim.bots.board.plan import add_to_plan, path_needs, replan
from sfsim.bots.board.prices import distance, measure_distances
from sfsim.engine.bits import has_bit
from sfsim.engine.board.layout import LEFT_THE_GAME, NONE
from sfsim.engine.board.legal import fewest_to_keep
from sfsim.engine.board.moves import KEEP_TICKETS, move_of
from sfsim.engine.board.tickets import is_connected
from sfsim.engine.jit import Record, inline_kernel, kernel


@inline_kernel
def _ticket_worth(
    brief: Record,
    table: Record,
    mind: Record,
    ticket: Record,
    cars: float,
    links: float,
    plan_chance: float,
) -> float:
    """The expected gain from a ticket that adds these cars and links to the plan."""
    weights, notes, player = brief.weights, mind.notes, table.players[table.seat]
    points = ticket.points + weights.bonus_tickets * brief.board.most_tickets_bonus
    if is_connected(player, ticket):
        return points
    spare_cars = player.cars - notes.plan_cars - cars
    if spare_cars < 0 or table.last_turn:
        return -ticket.penalty
    turns_left = mind.outlook.turns_left - 1
    in_time = chance_in_time(
        brief, player, turns_left, notes.plan_cars + cars, notes.plan_size + links
    )
    chance = in_time * max(0.0, 1 - weights.effort_cars * links / (1 + spare_cars))
    price = distance(brief, mind, ticket.start, ticket.end) / PRICE_UNIT
    worth = chance * points - (1 - chance) * ticket.penalty
    worth -= weights.keep_price * price + weights.keep_car * cars
    worth -= weights.keep_stake * notes.plan_stake * (plan_chance - in_time)
    worth += weights.keep_later if table.turn else weights.keep_opening
    return max(worth, -ticket.penalty)


@inline_kernel
def _plan_chance(brief: Record, table: Record, mind: Record) -> float:
    notes, turns_left = mind.notes, mind.outlook.turns_left - 1
    player = table.players[table.seat]
    return chance_in_time(brief, player, turns_left, notes.plan_cars, notes.plan_size)


@kernel
def choose_tickets(brief: Record, table: Record, own: Record, mind: Record) -> int:
    """Keep the best ticket given those before it, for as long as that is a gain or required."""
    replan(brief, table, own, mind, 1)
    notes, kept = mind.notes, 0
    for count in range(own.offer_size):
        best, best_worth, plan_chance = NONE, 0.0, _plan_chance(brief, table, mind)
        for index in range(own.offer_size):
            if (kept >> index) & 1 == 0:
                ticket = brief.board.tickets[own.offer[index]]
                cars, links = path_needs(brief, mind, ticket)
                worth = _ticket_worth(brief, table, mind, ticket, cars, links, plan_chance)
                if best == NONE or worth > best_worth:
                    best, best_worth = index, worth
        if best_worth <= 0 and count >= fewest_to_keep(brief.board, table, own):
            break
        kept |= 1 << best
        ticket = brief.board.tickets[own.offer[best]]
        cars, links = path_needs(brief, mind, ticket)
        if count + 1 < own.offer_size and notes.plan_cars + cars <= table.players[own.seat].cars:
            add_to_plan(brief, mind, ticket)
            measure_distances(brief, mind)
    notes.stale = 1
    return move_of(KEEP_TICKETS, kept)


@kernel
def expected_ticket_gain(brief: Record, table: Record, own: Record, mind: Record) -> float:
    """The mean gain from a ticket turn, over the tickets that this seat could be offered."""
    board, plan_chance = brief.board, _plan_chance(brief, table, mind)
    drawn = min(board.drawn_tickets, table.tickets_left)
    cars_per_price = brief.cars_per_price * brief.weights.tickets_cars
    gains = losses = 0.0
    candidates = losers = 0
    for number in range(board.ticket_count):
        rejected = own.rejected[number]
        if has_bit(mind.notes.held, number) or rejected == LEFT_THE_GAME:
            continue
        if rejected > table.tickets_drawn + drawn:
            continue
        ticket = board.tickets[number]
        price = distance(brief, mind, ticket.start, ticket.end)
        cars = price * cars_per_price if price < FAR else FAR
        links = cars * brief.turns_per_claimed_car
        worth = _ticket_worth(brief, table, mind, ticket, cars, links, plan_chance)
        gains += max(worth, 0.0)
        losses += min(worth, 0.0)
        losers += worth < 0
        candidates += 1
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
