"""What claiming a lane is worth to the `strategist`, before the cards that it costs."""

from sfsim.bots.board.gains import bonus_worth
from sfsim.bots.board.paying import is_last_open_lane
from sfsim.engine.bits import count_bits, has_bit, lowest_bit
from sfsim.engine.board.legal import offers_token
from sfsim.engine.jit import Record, inline_kernel

RESERVE_CARS = 3


@inline_kernel
def value_tokens(brief: Record, table: Record, seat: int, mind: Record) -> None:
    """Fill `place_worth` and `on_plan` for the lane scores of this turn."""
    board, weights = brief.board, brief.weights
    for location in range(board.location_count):
        mind.place_worth[location], mind.on_plan[location] = 0.0, 0
    for index in range(mind.notes.plan_size):
        link = brief.links[mind.plan[index].link]
        mind.on_plan[link.start] = mind.on_plan[link.end] = 1
    rivals, rival_gain = board.players - 1, 0.0
    for rival in range(board.players):
        held = table.players[rival].souvenirs
        step = board.souvenir_points[held + 2] - board.souvenir_points[held]
        rival_gain += (rival != seat) * step / (2 * rivals)
    for index in range(table.stack_count):
        location = table.stacks[index]
        if offers_token(table, seat, location):
            seekers = rivals - count_bits(table.collectors[location])
            crowding = seekers / (rivals * table.tokens[location])
            denies = seekers >= table.tokens[location]
            worth = mind.outlook.token_worth * (1 + weights.token_race * crowding)
            mind.place_worth[location] = worth + weights.token_denial * rival_gain * denies


@inline_kernel
def lane_worth(brief: Record, table: Record, seat: int, mind: Record, number: int) -> float:
    lane, weights = brief.board.lanes[number], brief.weights
    worth = weights.route_points * lane.points + bonus_worth(brief, table, seat, lane)
    if has_bit(mind.notes.plan_lanes, number):
        return worth + _planned_worth(brief, table, seat, mind, number)
    return worth + _side_worth(brief, table, seat, mind, lane)


@inline_kernel
def _closes_link(brief: Record, player: Record, number: int) -> bool:
    return not brief.board.second_lanes_open or is_last_open_lane(brief, player, number)


@inline_kernel
def _planned_worth(brief: Record, table: Record, seat: int, mind: Record, number: int) -> float:
    lane, weights = brief.board.lanes[number], brief.weights
    link = brief.links[lane.link]
    worth = max(mind.place_worth[lane.start], mind.place_worth[lane.end])
    worth += weights.plan_lane + weights.plan_car * lane.length
    worth += weights.plan_hurry * mind.outlook.hurry + weights.plan_traffic * link.traffic
    rivals_near = (table.visitors[lane.start] | table.visitors[lane.end]) & ~(1 << seat)
    worth += weights.plan_contested * count_bits(rivals_near)
    if _closes_link(brief, table.players[seat], number):
        worth += weights.plan_last_lane + weights.plan_detour * link.detour
        worth += weights.plan_stake * mind.plan[mind.plan_index[lane.link]].stake
    return worth


@inline_kernel
def _side_worth(brief: Record, table: Record, seat: int, mind: Record, lane: Record) -> float:
    weights, outlook, player = brief.weights, mind.outlook, table.players[seat]
    start, end = lane.start, lane.end
    at_start = mind.place_worth[start] * (weights.token_on_plan if mind.on_plan[start] else 1.0)
    at_end = mind.place_worth[end] * (weights.token_on_plan if mind.on_plan[end] else 1.0)
    worth = max(at_start, at_end) + weights.side_lane + outlook.side_car * lane.length
    worth += weights.side_hurry * outlook.hurry
    if mind.notes.plan_size:
        spare = player.cars - mind.notes.plan_cars - lane.length
        worth += weights.side_reserve_car * min(lane.length, max(0, RESERVE_CARS - spare))
    reached = ((table.visitors[start] >> seat) & 1) | mind.on_plan[start]
    reached += ((table.visitors[end] >> seat) & 1) | mind.on_plan[end]
    is_new = player.network[start] != player.network[end]
    network = weights.side_extends * (reached == 1) + weights.side_joins * (reached == 2)
    network += weights.side_traffic * brief.links[lane.link].traffic
    return worth + is_new * network * outlook.game_left


@inline_kernel
def blocking_worth(brief: Record, table: Record, seat: int, number: int) -> float:
    """The harm to rivals whose lanes and row picks suggest that they need this one."""
    lane, weights = brief.board.lanes[number], brief.weights
    link, worth = brief.links[lane.link], 0.0
    rivals = (table.loose_ends[lane.start] | table.loose_ends[lane.end]) & ~(1 << seat)
    while rivals:
        rival = lowest_bit(rivals)
        rivals &= rivals - 1
        player = table.players[rival]
        if player.network[lane.start] == player.network[lane.end] or player.cars < lane.length:
            continue
        if not (has_bit(player.open_lanes, number) and _closes_link(brief, player, number)):
            continue
        if ((table.visitors[lane.start] & table.visitors[lane.end]) >> rival) & 1:
            worth += weights.block_gap + weights.block_detour * link.detour
        worth += weights.block_end * link.traffic
        worth += weights.block_colour * min(player.known_cards[lane.colour], lane.length)
    return worth
