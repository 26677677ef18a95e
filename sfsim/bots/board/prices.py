"""What each link would cost one seat."""

from sfsim.bots.board.layout import CHEAPEST, FAR, OWNED, PRICE_UNIT
from sfsim.engine.bits import has_bit
from sfsim.engine.board.legal import offers_token
from sfsim.engine.jit import Array, Record, inline_kernel
from sfsim.engine.vectors import WIDTH, load, store

_LARGEST_DISCOUNT = 2000.0


@inline_kernel
def set_price(matrix: Array, link: Record, price: int) -> None:
    matrix[link.cell] = matrix[link.mirror] = price


@inline_kernel
def copy_matrix(brief: Record, source: Array, target: Array) -> None:
    for cell in range(0, brief.board.location_count * brief.stride, WIDTH):
        store(target, cell, load(source, cell))


@inline_kernel
def store_opening_lanes(brief: Record, mind: Record) -> None:
    for link in range(0, brief.link_count, WIDTH):
        store(mind.best_lane, link, load(brief.opening_lane, link))


@inline_kernel
def _catch_up_prices(brief: Record, table: Record, seat: int, mind: Record) -> None:
    if mind.notes.claims_priced == 0:
        copy_matrix(brief, brief.opening_prices, mind.link_prices)
        store_opening_lanes(brief, mind)
    for index in range(mind.notes.claims_priced, table.claim_count):
        claimed = table.claims[index]
        number = brief.board.lanes[claimed].link
        link, best = brief.links[number], cheapest_left(brief, table.players[seat], claimed)
        price = brief.last_lane_price[best] | FAR * (best == claimed)
        is_own = (table.owner[claimed] == seat) | (mind.link_prices[link.cell] == OWNED)
        set_price(mind.link_prices, link, OWNED if is_own else price)
        mind.best_lane[number] = best
    mind.notes.claims_priced = table.claim_count


@inline_kernel
def cheapest_left(brief: Record, player: Record, closed: int) -> int:
    """The cheapest open lane beside a closed one, or that one again if there is none."""
    lanes, best, lowest = brief.board.lanes, closed, FAR
    lane = lanes[closed].sibling
    while True:
        price = brief.lane_price[lane] | FAR * (1 - has_bit(player.open_lanes, lane))
        best, lowest = lane if price < lowest else best, min(price, lowest)
        lane = lanes[lane].sibling
        if lane == closed:
            return best


@inline_kernel
def _as_discount(points: float) -> int:
    return int(min(max(PRICE_UNIT * points, 0), _LARGEST_DISCOUNT))


@inline_kernel
def _note_discounts(brief: Record, table: Record, seat: int, mind: Record) -> None:
    board, weights = brief.board, brief.weights
    for first in range(0, brief.stride, WIDTH):
        store(mind.discount, first, 0)
    for location in range(board.location_count if board.has_place_bonuses else 0):
        if (table.visitors[location] >> seat) & 1 == 0:
            points = board.attraction_points[location] + district_share(board, location)
            mind.discount[location] = _as_discount(weights.price_token * points)
    for_token = _as_discount(weights.price_token * mind.outlook.token_worth)
    for index in range(table.stack_count):
        location = table.stacks[index]
        mind.discount[location] += for_token * offers_token(table, seat, location)


@inline_kernel
def district_share(board: Record, location: int) -> float:
    """What merely reaching a location is worth towards its district."""
    return board.district_points[location] / board.district_size[location] ** 2


@inline_kernel
def lay_out_prices(brief: Record, table: Record, seat: int, mind: Record) -> None:
    """Start `step_prices` and `distances` afresh from the links, with nothing planned."""
    _catch_up_prices(brief, table, seat, mind)
    _note_discounts(brief, table, seat, mind)
    stride = brief.stride
    for first in range(0, stride, WIDTH):
        at_far_ends = load(mind.discount, first)
        for location in range(brief.board.location_count):
            cell = location * stride + first
            full = load(mind.link_prices, cell)
            price = max(full - max(at_far_ends, mind.discount[location]), min(full, CHEAPEST))
            store(mind.step_prices, cell, price)
            store(mind.distances, cell, price)
    for location in range(brief.board.location_count):
        mind.distances[location * stride + location] = 0
