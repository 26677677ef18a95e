"""What each lane is worth to the `strategist`, worked out for a vector of lanes at a time."""

from typing import NamedTuple

from sfsim.bots.board.layout import NEVER
from sfsim.bots.board.paying import fullest_colour, spare_cards
from sfsim.editions.limits import MAX_LENGTH
from sfsim.engine.bits import WORD, lowest_bit
from sfsim.engine.board.layout import GREY, NONE, WILD
from sfsim.engine.board.legal import claimable_lanes
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import (
    FLOATS,
    Vector,
    by_card,
    largest,
    load,
    look_up,
    store,
    to_bits,
    where,
)

_VECTOR_OF_BITS = (1 << FLOATS) - 1


class LaneSets(NamedTuple):
    """One word of each set."""

    wanted: int  # open, and planned or within the cars that the plan leaves
    planned: int
    tokens: int
    last_tokens: int
    planned_tokens: int
    last: int  # a claim closes the link
    near: int
    contested: int
    rival_ends: int  # last lanes at a rival's loose end
    rival_gaps: int  # last lanes between two parts of a rival's network
    claimable: int


@kernel
def scan_lanes(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The best lane to claim now, with its score. Lanes out of reach leave a wish for cards."""
    board, cards = brief.board, by_card(brief.board.numbers)
    free = max(spare_cards(own, mind.notes), 0)
    hand = where(cards == GREY, largest((cards < WILD) * by_card(own.hand)), by_card(own.hand))
    pile = fullest_colour(brief, free)
    free = where(cards == GREY, largest((cards < WILD) * free), free)
    best_scores = load(brief.lane_facts.length, 0) * 0 + NEVER
    for word in range(board.lane_words):
        sets = _lane_sets(board, table, own, mind, word)
        for first in range(word * WORD, min((word + 1) * WORD, board.lane_count), FLOATS):
            if (sets.wanted >> (first & (WORD - 1))) & _VECTOR_OF_BITS == 0:
                store(mind.lane_pull, first, 0)
                store(mind.lane_score, first, NEVER)
                continue
            held = look_up(hand, brief.lane_facts.colour, first)
            usable = look_up(free, brief.lane_facts.colour, first)
            worth = _side_worth(brief, mind, sets, first)
            if sets.planned:
                planned = _flags(brief, sets.planned, first) > 0
                worth = where(planned, _planned_worth(brief, mind, sets, first), worth)
                usable = where(planned, held, usable)
            worth += _token_worth(brief, mind, sets, first) + load(mind.lane_bonus, first)
            pull = _flags(brief, sets.wanted, first) * _pull(brief, mind, first, worth, usable)
            store(mind.lane_pull, first, pull)
            score = worth - _card_cost(brief, first, held, usable)
            score += _blocking_worth(brief, sets, first)
            if mind.outlook.ending_length <= table.players[own.seat].hand_size:
                score += _ending_worth(brief, mind, sets, first)
            score = where(_flags(brief, sets.claimable, first) > 0, score, NEVER)
            store(mind.lane_score, first, score)
            best_scores = max(best_scores, score)
    _note_wishes(brief, own, mind, pile)
    best = largest(best_scores)
    for first in range(0, board.lane_count if best > NEVER / 2 else 0, FLOATS):
        matches = to_bits(load(mind.lane_score, first) == best)
        if matches:
            return first + lowest_bit(matches), best
    return NONE, NEVER


@inline_kernel
def _lane_sets(board: Record, table: Record, own: Record, mind: Record, word: int) -> LaneSets:
    player, planned, last = (
        table.players[own.seat],
        mind.notes.plan_lanes[word],
        table.last_lanes[word],
    )
    spare_cars = min(max(0, player.cars - mind.notes.plan_cars), MAX_LENGTH)
    wanted = planned | (board.no_longer_than[spare_cars, word] & player.open_lanes[word])
    claimable = claimable_lanes(board, table, own, word) & wanted
    contested = ends = gaps = 0
    for seat in range(board.players):
        rival = table.players[seat]
        theirs = rival.open_lanes[word] * (seat != own.seat)
        contested |= theirs & rival.near_lanes[word]
        ends |= theirs & rival.trail_lanes[word]
        inner = theirs & rival.inner_lanes[word] & claimable & last
        while inner:
            lane = board.lanes[word * WORD + lowest_bit(inner)]
            gaps |= (rival.network[lane.start] != rival.network[lane.end]) << lowest_bit(inner)
            inner &= inner - 1
    return LaneSets(
        wanted,
        planned,
        mind.outlook.token_lanes[word],
        mind.outlook.last_token_lanes[word],
        mind.outlook.planned_token_lanes[word],
        last,
        player.near_lanes[word],
        contested,
        ends & last,
        gaps,
        claimable,
    )


@inline_kernel
def _flags(brief: Record, members: int, first: int) -> Vector:
    """1 for the lanes that are in a set, and 0 for the others."""
    return load(brief.bit_flags[(members >> (first & (WORD - 1))) & _VECTOR_OF_BITS], 0)


@inline_kernel
def _side_worth(brief: Record, mind: Record, sets: LaneSets, first: int) -> Vector:
    outlook, length = mind.outlook, load(brief.lane_facts.length, first)
    worth = load(brief.lane_facts.as_side, first) + outlook.side_lane + outlook.side_car * length
    worth += _flags(brief, sets.near, first) * outlook.side_near
    return worth + brief.weights.side_reserve_car * max(length - outlook.idle_cars, 0)


@inline_kernel
def _planned_worth(brief: Record, mind: Record, sets: LaneSets, first: int) -> Vector:
    weights, facts, outlook = brief.weights, brief.lane_facts, mind.outlook
    at_risk = weights.plan_detour * load(facts.detour, first) + weights.plan_last_lane
    at_risk += weights.plan_stake * load(mind.lane_stake, first)
    worth = load(facts.as_planned, first) + outlook.plan_lane
    worth += _flags(brief, sets.last, first) * at_risk
    worth += _flags(brief, sets.tokens, first) * (weights.plan_token * outlook.token_worth)
    return worth + _flags(brief, sets.contested, first) * weights.plan_contested


@inline_kernel
def _token_worth(brief: Record, mind: Record, sets: LaneSets, first: int) -> Vector:
    worth = _flags(brief, sets.tokens, first) * mind.outlook.token_worth
    worth += _flags(brief, sets.last_tokens, first) * mind.outlook.last_token
    return worth + _flags(brief, sets.planned_tokens, first) * mind.outlook.planned_token


@inline_kernel
def _pull(brief: Record, mind: Record, first: int, worth: Vector, usable: Vector) -> Vector:
    """How much the lanes call for another card of their colour."""
    weights, facts, outlook = brief.weights, brief.lane_facts, mind.outlook
    lacking = load(facts.plain, first) - usable
    missing = max(lacking + weights.wish_ferry * load(facts.ferries, first) - outlook.wish_wilds, 0)
    pull = (worth + weights.wish_floor) / (1 + weights.wish_decay * missing)
    return (min(lacking, outlook.cards_in_time - missing) > 0) * pull


@inline_kernel
def _card_cost(brief: Record, first: int, held: Vector, usable: Vector) -> Vector:
    weights, plain = brief.weights, load(brief.lane_facts.plain, first)
    paid = min(plain, held)
    cost = weights.pay_wild * (plain - paid) + weights.pay_reserved * max(paid - usable, 0)
    return cost + weights.pay_split * max(usable - paid, 0)


@inline_kernel
def _blocking_worth(brief: Record, sets: LaneSets, first: int) -> Vector:
    weights, facts = brief.weights, brief.lane_facts
    gap = weights.block_gap + weights.block_detour * load(facts.detour, first)
    end = weights.block_end * load(facts.traffic, first)
    return _flags(brief, sets.rival_gaps, first) * gap + _flags(brief, sets.rival_ends, first) * end


@inline_kernel
def _ending_worth(brief: Record, mind: Record, sets: LaneSets, first: int) -> Vector:
    outlook, length = mind.outlook, load(brief.lane_facts.length, first)
    planned = _flags(brief, sets.planned, first) > 0
    ending = where(planned, outlook.planned_ending, outlook.side_ending)
    return (length >= outlook.ending_length) * (ending - brief.weights.end_follow_up * length)


@inline_kernel
def _note_wishes(brief: Record, own: Record, mind: Record, pile: int) -> None:
    cards = by_card(brief.board.numbers) * 1.0
    wish = (cards == pile) * _strongest_pull(brief, mind, GREY)
    for colour in range(brief.board.colours):
        wish = max(wish, (cards == colour) * _strongest_pull(brief, mind, colour))
    store(mind.outlook.wish, 0, wish)
    store(mind.outlook.wishing_hand, 0, by_card(own.hand))


@inline_kernel
def _strongest_pull(brief: Record, mind: Record, colour: int) -> float:
    is_colour = brief.lane_facts.is_colour[colour]
    pulls = max(load(is_colour, 0) * load(mind.lane_pull, 0), 0)
    for first in range(FLOATS, brief.board.lane_count, FLOATS):
        pulls = max(pulls, load(is_colour, first) * load(mind.lane_pull, first))
    return largest(pulls)
