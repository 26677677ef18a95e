"""Which lane the `strategist` would claim now: its worth, less its cards, plus its timing."""

from sfsim.bots.board.lane_sets import flags, members_from
from sfsim.bots.board.lane_worth import wanted_lanes
from sfsim.bots.board.layout import NEVER
from sfsim.engine.bits import WORD, lowest_bit
from sfsim.engine.board.layout import NONE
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


@kernel
def best_claim(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The lane and its score, or NONE. `value_lanes` must come first. Notes `lane_score`s."""
    board, best_lane, best = brief.board, NONE, NEVER
    may_end = mind.outlook.ending_length <= table.players[own.seat].hand_size
    for word in range(board.lane_words):
        claimable = wanted_lanes(board, table, own, mind, word)
        claimable &= claimable_lanes(board, table, own, word)
        if claimable == 0:
            continue
        rival_cards = _rival_cards(brief, table, own.seat)
        ends, gaps = _rival_bottlenecks(board, table, own.seat, claimable, word)
        while claimable:
            first = word * WORD + (lowest_bit(claimable) & -FLOATS)
            is_planned = flags(brief, mind.notes.plan_lanes[word], first) > 0
            worth = load(mind.lane_worth, first)
            score = worth - _card_cost(brief, mind.outlook, first, is_planned, worth)
            threat = _threat(brief, rival_cards, first)
            score += brief.weights.threat * threat * max(worth, 0)
            if ends | gaps:
                score += _blocking_worth(brief, ends, gaps, first, threat)
            if may_end:
                score += _ending_worth(brief, mind.outlook, first, is_planned)
            score = where(flags(brief, claimable, first) > 0, score, NEVER)
            store(mind.lane_score, first, score)
            top = largest(score)
            top_lane = first + lowest_bit(to_bits(score == top))
            best_lane, best = top_lane if top > best else best_lane, max(top, best)
            claimable ^= members_from(claimable, first) << (first & (WORD - 1))
    return best_lane, best


@inline_kernel
def _card_cost(
    brief: Record, outlook: Record, first: int, is_planned: Vector, worth: Vector
) -> Vector:
    weights, colours = brief.weights, brief.lane_facts.colour
    plain, held = (
        load(brief.lane_facts.plain, first),
        look_up(by_card(outlook.held), colours, first),
    )
    usable = where(is_planned, held, look_up(by_card(outlook.free), colours, first))
    paid = min(plain, held)
    cost = outlook.wild_cost * (plain - paid) + weights.pay_reserved * max(paid - usable, 0)
    better_use = max(look_up(by_card(outlook.wish), colours, first) - weights.pay_own * worth, 0)
    return cost + weights.pay_split * max(usable - paid, 0) + weights.pay_wish * paid * better_use


@inline_kernel
def _rival_cards(brief: Record, table: Record, seat: int) -> Vector:
    """The most cards of each colour that any rival may be taken to hold."""
    most = by_card(brief.board.numbers) * 0.0
    for rival in range(brief.board.players):
        player = table.players[rival]
        guess = by_card(player.known_cards) + brief.weights.threat_hand * player.hand_size
        most = max(most, guess * (rival != seat))
    return most


@inline_kernel
def _threat(brief: Record, rival_cards: Vector, first: int) -> Vector:
    """From 0 to 1, how near a rival is to paying for each lane."""
    facts = brief.lane_facts
    lacking = load(facts.length, first) - look_up(rival_cards, facts.colour, first)
    return min(max(1 - 0.5 * lacking, 0), 1)


@inline_kernel
def _rival_bottlenecks(
    board: Record, table: Record, seat: int, claimable: int, word: int
) -> tuple[int, int]:
    """Lanes that close a link at a rival's loose end, and between two parts of its network."""
    ends = gaps = 0
    closing = claimable & table.last_lanes[word]
    for other in range(board.players if closing else 0):
        rival = table.players[other]
        theirs = closing & rival.open_lanes[word] * (other != seat)
        ends |= theirs & rival.trail_lanes[word]
        inner = theirs & rival.inner_lanes[word]
        while inner:
            lane = board.lanes[word * WORD + lowest_bit(inner)]
            gaps |= (rival.network[lane.start] != rival.network[lane.end]) << lowest_bit(inner)
            inner &= inner - 1
    return ends, gaps


@inline_kernel
def _blocking_worth(brief: Record, ends: int, gaps: int, first: int, threat: Vector) -> Vector:
    weights, facts = brief.weights, brief.lane_facts
    gap = weights.block_gap + weights.block_detour * load(facts.detour, first)
    end = weights.block_end * load(facts.traffic, first) + weights.block_colour * threat
    return flags(brief, gaps, first) * gap + flags(brief, ends, first) * end


@inline_kernel
def _ending_worth(brief: Record, outlook: Record, first: int, is_planned: Vector) -> Vector:
    length = load(brief.lane_facts.length, first)
    ending = where(is_planned, outlook.planned_ending, outlook.side_ending)
    return (length >= outlook.ending_length) * (ending - brief.weights.end_follow_up * length)
