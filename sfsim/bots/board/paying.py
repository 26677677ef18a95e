"""Putting cards by for the plan, and choosing how to pay for a lane."""

from sfsim.engine.bits import has_bit
from sfsim.engine.board.layout import CARD_KINDS, GREY, NONE, WILD
from sfsim.engine.board.legal import fewest_wilds, offers_token
from sfsim.engine.board.moves import claim_of
from sfsim.engine.jit import Record, inline_kernel, kernel


@kernel
def reserve_cards(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Share the hand among the planned links, those with no choice of colour first."""
    notes, lanes, player = mind.notes, brief.board.lanes, table.players[own.seat]
    for card in range(CARD_KINDS):
        notes.free[card], notes.short[card] = own.hand[card], 0
    notes.missing_cards = 0
    for index in range(notes.plan_size):
        entry = mind.plan[index]
        number = mind.best_lane[entry.link]
        lane = lanes[number]
        entry.colour = NONE
        if lane.colour != GREY and is_last_open_lane(brief, player, number):
            _reserve(notes, entry, lane, lane.colour)
    for index in range(notes.plan_size):
        if mind.plan[index].colour == NONE:
            _reserve_best_colour(brief, player, mind, mind.plan[index])
    notes.missing_cards = max(notes.short[WILD], notes.missing_cards - notes.free[WILD])


@inline_kernel
def is_last_open_lane(brief: Record, player: Record, number: int) -> bool:
    lane = brief.board.lanes[number].sibling
    while lane != number and not has_bit(player.open_lanes, lane):
        lane = brief.board.lanes[lane].sibling
    return lane == number


@inline_kernel
def largest_pile(brief: Record, notes: Record) -> int:
    best = 0
    for colour in range(1, brief.board.colours):
        best = colour if notes.free[colour] > notes.free[best] else best
    return best


@inline_kernel
def _reserve_best_colour(brief: Record, player: Record, mind: Record, entry: Record) -> None:
    notes, lanes = mind.notes, brief.board.lanes
    first = number = best = mind.best_lane[entry.link]
    best_colour, fewest = 0, 10_000
    while True:
        lane = lanes[number]
        colour = largest_pile(brief, notes) if lane.colour == GREY else lane.colour
        lacking = lane.length - notes.free[colour] + notes.short[colour]
        if has_bit(player.open_lanes, number) and lacking < fewest:
            best, best_colour, fewest = number, colour, lacking
        number = lane.sibling
        if number == first:
            break
    _reserve(notes, entry, lanes[best], best_colour)


@inline_kernel
def _reserve(notes: Record, entry: Record, lane: Record, colour: int) -> None:
    plain = min(notes.free[colour], lane.length - lane.ferries)
    wilds = min(notes.free[WILD], lane.ferries)
    entry.colour, entry.reserved = colour, plain
    notes.free[colour] -= plain
    notes.free[WILD] -= wilds
    notes.short[colour] += lane.length - lane.ferries - plain
    notes.short[WILD] += lane.ferries - wilds
    notes.missing_cards += lane.length - plain - wilds


@inline_kernel
def cheapest_payment(brief: Record, own: Record, mind: Record, number: int) -> tuple[int, float]:
    """The colour to pay for a claimable lane, and what parting with the cards costs."""
    weights, notes, lane = brief.weights, mind.notes, brief.board.lanes[number]
    first, stop = (
        (0, brief.board.colours) if lane.colour == GREY else (lane.colour, lane.colour + 1)
    )
    planned = has_bit(notes.plan_lanes, number)
    entry = mind.plan[mind.plan_index[lane.link] * planned]
    best, best_cost = NONE, 0.0
    for colour in range(first, stop):
        wilds = fewest_wilds(lane, own, colour)
        if wilds > own.hand[WILD]:
            continue
        left = notes.free[colour] - (lane.length - wilds)
        left += entry.reserved * planned * (entry.colour == colour)
        cost = weights.pay_wild * (wilds - lane.ferries * planned)
        cost += weights.pay_reserved * max(0, -left) + weights.pay_pile * max(0, left) * (
            stop > 1 + first
        )
        if best == NONE or cost < best_cost:
            best, best_cost = colour, cost
    return best, best_cost


@kernel
def claim_move(brief: Record, table: Record, own: Record, mind: Record, number: int) -> int:
    """Claim a lane with the cheapest cards, taking the token that is harder to come by."""
    lane = brief.board.lanes[number]
    colour, _ = cheapest_payment(brief, own, mind, number)
    souvenir = lane.start if offers_token(table, own.seat, lane.start) else NONE
    if offers_token(table, own.seat, lane.end) and (
        souvenir == NONE
        or _token_ease(brief, table, mind, lane, lane.end)
        < _token_ease(brief, table, mind, lane, lane.start)
    ):
        souvenir = lane.end
    return claim_of(number, colour, fewest_wilds(lane, own, colour), souvenir)


@kernel
def _token_ease(brief: Record, table: Record, mind: Record, lane: Record, location: int) -> int:
    ease = table.tokens[location] + brief.places[location].links - brief.places[location].shortest
    for index in range(mind.notes.plan_size):
        link = brief.links[mind.plan[index].link]
        if mind.plan[index].link != lane.link and (link.start == location or link.end == location):
            ease += 10
    return ease
