"""What each link and each path would cost one seat."""

from sfsim.bots.board.layout import CHEAPEST, FAR, PRICE_UNIT, SECURED
from sfsim.engine import vectors
from sfsim.engine.bits import WORD, has_bit, lowest_bit
from sfsim.engine.board.legal import claimable_lanes, offers_token
from sfsim.engine.jit import Array, Record, inline_kernel, kernel
from sfsim.engine.vectors import WIDTH, load, repeat, store

_LARGEST_DISCOUNT = 2000.0


@inline_kernel
def set_price(matrix: Array, link: Record, price: int) -> None:
    matrix[link.cell] = matrix[link.mirror] = price


@inline_kernel
def reset_prices(brief: Record, mind: Record) -> None:
    for cell in range(0, brief.board.location_count * brief.stride, WIDTH):
        store(mind.link_prices, cell, load(brief.opening_prices, cell))
    for link in range(0, brief.link_count, WIDTH):
        store(mind.best_lane, link, load(brief.opening_lane, link))


@inline_kernel
def price_link(brief: Record, player: Record, mind: Record, claimed: int) -> int:
    """Price the link of a lane that a rival has claimed. FAR means that it is closed."""
    lanes = brief.board.lanes
    link = brief.links[lanes[claimed].link]
    if mind.link_prices[link.cell] == SECURED:
        return SECURED
    price, open_lanes, lane = FAR, 0, lanes[claimed].sibling
    while lane != claimed:
        if has_bit(player.open_lanes, lane) and brief.lane_price[lane] < FAR:
            open_lanes += 1
            if brief.lane_price[lane] < price:
                price, mind.best_lane[lanes[claimed].link] = brief.lane_price[lane], lane
        lane = lanes[lane].sibling
    if open_lanes == 1:
        price = max(CHEAPEST, price + int(PRICE_UNIT * brief.weights.price_last_lane))
    set_price(mind.link_prices, link, price)
    return price


@inline_kernel
def _as_discount(points: float) -> int:
    return int(min(max(PRICE_UNIT * points, -_LARGEST_DISCOUNT), _LARGEST_DISCOUNT))


@inline_kernel
def _note_discounts(brief: Record, table: Record, seat: int, mind: Record) -> None:
    board, weights = brief.board, brief.weights
    for first in range(0, brief.stride, WIDTH):
        store(mind.discount, first, repeat(0))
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
def lay_out_prices(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Start `step_prices` and `distances` afresh from the links, with nothing planned."""
    _note_discounts(brief, table, own.seat, mind)
    stride = brief.stride
    for first in range(0, stride, WIDTH):
        at_far_ends = load(mind.discount, first)
        for location in range(brief.board.location_count):
            cell = location * stride + first
            full = load(mind.link_prices, cell)
            discount = vectors.maximum(at_far_ends, repeat(mind.discount[location]))
            price = vectors.maximum(vectors.subtract_saturating(full, discount), repeat(CHEAPEST))
            price = vectors.where_equal(full, repeat(SECURED), full, price)
            price = vectors.where_equal(full, repeat(FAR), full, price)
            store(mind.step_prices, cell, price)
            store(mind.distances, cell, price)
    for location in range(brief.board.location_count):
        mind.distances[location * stride + location] = 0
    if brief.weights.price_payable > 0:
        _discount_payable_lanes(brief, table, own, mind)


@inline_kernel
def _discount_payable_lanes(brief: Record, table: Record, own: Record, mind: Record) -> None:
    for word in range(brief.board.lane_words):
        lanes = claimable_lanes(brief.board, table, own, word)
        while lanes:
            lane = brief.board.lanes[word * WORD + lowest_bit(lanes)]
            lanes &= lanes - 1
            link = brief.links[lane.link]
            share = min(own.hand[lane.colour], lane.length) / brief.mean_length
            if mind.step_prices[link.cell] < FAR:
                discount = _as_discount(brief.weights.price_payable * share)
                price = max(CHEAPEST, mind.step_prices[link.cell] - discount)
                set_price(mind.step_prices, link, price)
                set_price(mind.distances, link, price)


@kernel
def measure_distances(brief: Record, mind: Record) -> None:
    """Bring `distances` up to date. Since the last layout, prices may only have fallen."""
    distances, steps, stride = mind.distances, brief.steps, brief.stride
    if stride == WIDTH:
        for step in range(brief.step_count):
            _relax(distances, steps[step], 0)
    else:
        for step in range(brief.step_count):
            for first in range(0, stride, WIDTH):
                _relax(distances, steps[step], first)


@inline_kernel
def _relax(distances: Array, step: Array, first: int) -> None:
    row, via = step[0] + first, step[1] + first
    through = vectors.add_saturating(load(distances, via), repeat(distances[step[2]]))
    store(distances, row, vectors.minimum(load(distances, row), through))


@inline_kernel
def distance(brief: Record, mind: Record, start: int, end: int) -> int:
    return mind.distances[start * brief.stride + end]


@inline_kernel
def next_stop(brief: Record, mind: Record, here: int, goal: int) -> int:
    """The neighbour on the cheapest path to a goal that is nearer than FAR."""
    remaining, first = repeat(distance(brief, mind, goal, here)), 0
    while True:
        step = load(mind.step_prices, here * brief.stride + first)
        onward = load(mind.distances, goal * brief.stride + first)
        matches = vectors.equal_bits(vectors.add_saturating(step, onward), remaining)
        if matches:
            return first + lowest_bit(matches)
        first += WIDTH
