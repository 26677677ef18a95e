"""What each lane would bring the `strategist`, and so which colours it wishes for."""

from sfsim.bots.board.lane_sets import flags, lanes_of_word, members_from
from sfsim.bots.board.paying import spare_cards
from sfsim.editions.limits import MAX_LENGTH
from sfsim.engine.board.layout import GREY, WILD
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import FLOATS, Vector, by_card, largest, load, look_up, store, where


@kernel
def value_lanes(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Fill `lane_worth` for the wanted lanes, and the outlook's cards and wishes."""
    board, outlook = brief.board, mind.outlook
    held = _with_grey(board, by_card(own.hand))
    free = _with_grey(board, max(spare_cards(own, mind.notes), 0))
    store(outlook.held, 0, held)
    store(outlook.free, 0, free)
    for word in range(board.lane_words):
        wanted, planned = wanted_lanes(board, table, own, mind, word), mind.notes.plan_lanes[word]
        contested = 0
        for seat in range(board.players if planned else 0):
            contested |= table.players[seat].near_lanes[word] * (seat != own.seat)
        for first in lanes_of_word(board, word):
            if members_from(wanted, first) == 0:
                store(mind.lane_pull, first, 0)
                continue
            usable = look_up(free, brief.lane_facts.colour, first)
            worth = _side_worth(brief, table.players[own.seat], outlook, word, first)
            if planned:
                is_planned = flags(brief, planned, first) > 0
                on_plan = _planned_worth(brief, table, mind, contested, word, first)
                worth = where(is_planned, on_plan, worth)
                usable = where(is_planned, look_up(held, brief.lane_facts.colour, first), usable)
            worth += _token_worth(brief, outlook, word, first) + load(mind.lane_bonus, first)
            store(mind.lane_worth, first, worth)
            pull = flags(brief, wanted, first) * _pull(brief, outlook, first, worth, usable)
            store(mind.lane_pull, first, pull)
    _note_wishes(brief, mind, free)


@inline_kernel
def wanted_lanes(board: Record, table: Record, own: Record, mind: Record, word: int) -> int:
    """Those that are planned, or open and within the cars that the plan leaves."""
    player = table.players[own.seat]
    spare_cars = min(max(0, player.cars - mind.notes.plan_cars), MAX_LENGTH)
    affordable = board.no_longer_than[spare_cars, word] & player.open_lanes[word]
    return mind.notes.plan_lanes[word] | affordable


@inline_kernel
def _with_grey(board: Record, counts: Vector) -> Vector:
    """Grey lanes are paid from the largest pile."""
    cards = by_card(board.numbers)
    return where(cards == GREY, largest((cards < WILD) * counts), counts)


@inline_kernel
def _side_worth(brief: Record, player: Record, outlook: Record, word: int, first: int) -> Vector:
    length = load(brief.lane_facts.length, first)
    worth = load(brief.lane_facts.as_side, first) + outlook.side_lane + outlook.side_car * length
    worth += flags(brief, player.near_lanes[word], first) * outlook.side_near
    return worth + brief.weights.side_reserve_car * max(length - outlook.idle_cars, 0)


@inline_kernel
def _planned_worth(
    brief: Record, table: Record, mind: Record, contested: int, word: int, first: int
) -> Vector:
    weights, facts, outlook = brief.weights, brief.lane_facts, mind.outlook
    at_risk = weights.plan_detour * load(facts.detour, first) + weights.plan_last_lane
    at_risk += weights.plan_stake * load(mind.lane_stake, first)
    worth = load(facts.as_planned, first) + outlook.plan_lane
    worth += flags(brief, table.last_lanes[word], first) * at_risk
    token = weights.plan_token * outlook.token_worth
    worth += flags(brief, outlook.token_lanes[word], first) * token
    return worth + flags(brief, contested, first) * weights.plan_contested


@inline_kernel
def _token_worth(brief: Record, outlook: Record, word: int, first: int) -> Vector:
    worth = flags(brief, outlook.token_lanes[word], first) * outlook.token_worth
    worth += flags(brief, outlook.last_token_lanes[word], first) * outlook.last_token
    return worth + flags(brief, outlook.planned_token_lanes[word], first) * outlook.planned_token


@inline_kernel
def _pull(brief: Record, outlook: Record, first: int, worth: Vector, usable: Vector) -> Vector:
    """How much the lanes call for another card of their colour."""
    weights, facts = brief.weights, brief.lane_facts
    lacking = load(facts.plain, first) - usable
    missing = max(lacking + load(facts.wish_ferries, first) - outlook.wish_wilds, 0)
    pull = worth + load(facts.wish_floor, first) + weights.wish_invested * usable
    pull = pull / (1 + weights.wish_decay * missing)
    return (min(lacking, outlook.cards_in_time - missing) > 0) * pull


@inline_kernel
def _note_wishes(brief: Record, mind: Record, free: Vector) -> None:
    cards = by_card(brief.board.numbers) * 1.0
    behind = mind.outlook.free[GREY] - free  # the largest pile
    wish = max(1 - brief.weights.wish_other_pile * behind, 0) * _strongest_pull(brief, mind, GREY)
    for colour in range(brief.board.colours):
        wish = max(wish, (cards == colour) * _strongest_pull(brief, mind, colour))
    store(mind.outlook.wish, 0, wish)


@inline_kernel
def _strongest_pull(brief: Record, mind: Record, colour: int) -> float:
    is_colour = brief.lane_facts.is_colour[colour]
    pulls = max(load(is_colour, 0) * load(mind.lane_pull, 0), 0)
    for first in range(FLOATS, brief.board.lane_count, FLOATS):
        pulls = max(pulls, load(is_colour, first) * load(mind.lane_pull, first))
    return largest(pulls)
