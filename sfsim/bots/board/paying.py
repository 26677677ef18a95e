"""Putting cards by for the plan, and choosing how to pay for a lane."""

from sfsim.bots.board.plan import note_own_claim
from sfsim.engine.bits import has_bit
from sfsim.engine.board.layout import CARD_KINDS, GREY, NONE, WILD
from sfsim.engine.board.legal import fewest_wilds, offers_token
from sfsim.engine.board.moves import claim_of
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import Vector, by_card, largest, store, total, where

_NO_PILE = -1000


@kernel
def reserve_cards(brief: Record, own: Record, mind: Record) -> None:
    """Fill `needs`. Links with a choice take the colour that the others leave most of."""
    notes, lanes, needs = mind.notes, brief.board.lanes, mind.notes.needs
    store(needs, 0, by_card(needs) & 0)
    choices = 0
    for index in range(notes.plan_size):
        entry, lane = mind.plan[index], lanes[mind.plan[index].lane]
        has_choice = (entry.lane != entry.other) | (lane.colour == GREY)
        needs[lane.colour] += (lane.length - lane.ferries) * (1 - has_choice)
        needs[WILD] += lane.ferries
        mind.choices[choices] = index
        choices += has_choice
    for choice in range(choices):
        entry = mind.plan[mind.choices[choice]]
        lane, other = lanes[entry.lane], lanes[entry.other].colour
        if max(lane.colour, other) == GREY:
            entry.colour = fullest_colour(brief, spare_cards(own, notes))
        else:
            is_fuller = own.hand[other] - needs[other] > own.hand[lane.colour] - needs[lane.colour]
            entry.colour = other if is_fuller else lane.colour
        needs[entry.colour] += lane.length - lane.ferries


@inline_kernel
def fullest_colour(brief: Record, counts: Vector) -> int:
    cards = by_card(brief.board.numbers)
    ranks = where(cards < brief.board.colours, counts, _NO_PILE) * CARD_KINDS + cards
    return largest(ranks) & (CARD_KINDS - 1)


@inline_kernel
def spare_cards(own: Record, notes: Record) -> Vector:
    """What the plan leaves of the hand. It is negative for the cards that the plan lacks."""
    return by_card(own.hand) - by_card(notes.needs)


@inline_kernel
def missing_cards(own: Record, notes: Record) -> int:
    wilds = own.hand[WILD] - notes.needs[WILD]
    return max(0, -wilds, -total(min(spare_cards(own, notes), 0)) - max(wilds, 0))


@kernel
def _cheapest_colour(brief: Record, own: Record, mind: Record, number: int) -> int:
    """The colour to pay for a claimable grey lane."""
    weights, notes, lane = brief.weights, mind.notes, brief.board.lanes[number]
    reserve_cards(brief, own, mind)
    planned = has_bit(notes.plan_lanes, number)
    put_by = mind.plan[mind.plan_index[lane.link] * planned].colour
    best, best_cost = NONE, 1e18
    for colour in range(brief.board.colours):
        wilds = fewest_wilds(lane, own, colour)
        needed = notes.needs[colour] - (lane.length - lane.ferries) * planned * (put_by == colour)
        left = own.hand[colour] - (lane.length - wilds)
        taken = min(lane.length - wilds, max(0, needed - left))
        cost = weights.pay_wild * wilds + weights.pay_reserved * taken
        cost += weights.pay_pile * max(0, left - needed)
        if (wilds <= own.hand[WILD]) & (cost < best_cost):
            best, best_cost = colour, cost
    return best


@kernel
def claim_move(brief: Record, table: Record, own: Record, mind: Record, number: int) -> int:
    """Decide on a lane. The plan takes the claim as made."""
    move = best_way_to_claim(brief, table, own, mind, number)
    note_own_claim(brief, table.players[own.seat], mind, number)
    return move


@inline_kernel
def best_way_to_claim(brief: Record, table: Record, own: Record, mind: Record, number: int) -> int:
    """Pay the cheapest cards, and take the token that is harder to come by."""
    lane = brief.board.lanes[number]
    colour = _cheapest_colour(brief, own, mind, number) if lane.colour == GREY else lane.colour
    at_start = offers_token(table, own.seat, lane.start)
    at_end = offers_token(table, own.seat, lane.end)
    if at_start & at_end:
        start_ease = _token_ease(brief, table, mind, lane, lane.start)
        at_end = _token_ease(brief, table, mind, lane, lane.end) < start_ease
        at_start = not at_end
    souvenir = NONE + at_start * (lane.start - NONE) + at_end * (lane.end - NONE)
    return claim_of(number, colour, fewest_wilds(lane, own, colour), souvenir)


@kernel
def _token_ease(brief: Record, table: Record, mind: Record, lane: Record, location: int) -> int:
    ease = table.tokens[location] + brief.places[location].links - brief.places[location].shortest
    for index in range(mind.notes.plan_size):
        link = brief.links[mind.plan[index].link]
        if mind.plan[index].link != lane.link and (link.start == location or link.end == location):
            ease += 10
    return ease
