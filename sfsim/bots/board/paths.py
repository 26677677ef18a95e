"""Cheapest paths over a seat's prices."""

from sfsim.bots.board.layout import OUT_OF_REACH
from sfsim.engine.bits import lowest_bit
from sfsim.engine.jit import Array, Record, inline_kernel, kernel
from sfsim.engine.vectors import WIDTH, Vector, load, store, to_bits

TOO_MANY_CARS = 10_000


@kernel
def measure_distances(brief: Record, mind: Record) -> None:
    """Turn `distances` from the prices of links, as laid out, into those of paths."""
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
    store(distances, row, min(load(distances, row), load(distances, via) + distances[step[2]]))


@inline_kernel
def distance(brief: Record, mind: Record, start: int, end: int) -> int:
    return mind.distances[start * brief.stride + end]


@kernel
def trace_path(brief: Record, mind: Record, ticket: Record, path: Record) -> None:
    here, remaining = ticket.start, distance(brief, mind, ticket.end, ticket.start)
    cars = size = 0
    if remaining >= OUT_OF_REACH:
        cars, remaining = TOO_MANY_CARS, 0
    while remaining > 0:
        here, there = _next_link(brief, mind, here, ticket.end, remaining)
        path.links[size] = link = brief.link_at[here * brief.stride + there]
        cars, size = cars + brief.board.lanes[mind.best_lane[link]].length, size + 1
        here, remaining = there, distance(brief, mind, ticket.end, there)
    path.cars, path.size = cars, size


@inline_kernel
def _next_link(brief: Record, mind: Record, here: int, goal: int, left: int) -> tuple[int, int]:
    """The ends of the next link to pay for. It starts here, or where it is free to go from here."""
    stride = brief.stride
    if stride == WIDTH:  # the usual case, without the loops
        onward = load(mind.distances, goal * WIDTH)
        start, others = here, to_bits(load(mind.distances, here * WIDTH) == 0)
        while True:
            ends = _onward_links(mind, start * WIDTH, onward, left)
            if ends:
                return start, lowest_bit(ends)
            start, others = lowest_bit(others), others & (others - 1)
    for near in range(0, stride, WIDTH):
        starts = to_bits(load(mind.distances, here * stride + near) == 0)
        while starts:
            start = near + lowest_bit(starts)
            starts &= starts - 1
            for far in range(0, stride, WIDTH):
                onward = load(mind.distances, goal * stride + far)
                ends = _onward_links(mind, start * stride + far, onward, left)
                if ends:
                    return start, far + lowest_bit(ends)
    return here, goal  # never reached, since distances are exact


@inline_kernel
def _onward_links(mind: Record, cell: int, onward: Vector, left: int) -> int:
    return to_bits((load(mind.step_prices, cell) + onward == left) & (onward < left))


@kernel
def make_free(brief: Record, mind: Record, path: Record) -> None:
    """Update the distances for a path that costs nothing from now on, as if it were one place."""
    distances, stride = mind.distances, brief.stride
    for first in range(0, stride, WIDTH):
        nearest = load(distances, brief.links[path.links[0]].start * stride + first)
        for index in range(path.size):
            link = brief.links[path.links[index]]
            nearest = min(nearest, load(distances, link.start * stride + first))
            nearest = min(nearest, load(distances, link.end * stride + first))
        store(mind.to_path, first, nearest)
    for first in range(0, stride, WIDTH):
        onward = load(mind.to_path, first)
        for location in range(brief.board.location_count):
            cell = location * stride + first
            store(distances, cell, min(load(distances, cell), onward + mind.to_path[location]))
