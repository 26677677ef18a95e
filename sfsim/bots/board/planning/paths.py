"""Cheapest paths over a seat's prices."""

from sfsim.bots.board.planning.records import OUT_OF_REACH, Memory, Path, PlanningBot
from sfsim.compiled.bits import lowest_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.records import Array
from sfsim.compiled.vectors import WIDTH, Vector, load, store, to_bits
from sfsim.engine.board.state import Ticket

TOO_MANY_CARS = 10_000


@kernel
def measure_distances(bot: PlanningBot, memory: Memory) -> None:
    """Turn `distances` from the prices of links, as laid out, into those of paths."""
    distances, steps, stride = memory.distances, bot.steps, bot.stride
    if stride == WIDTH:
        for step in range(bot.step_count):
            _relax(distances, steps[step], 0)
    else:
        for step in range(bot.step_count):
            for first in range(0, stride, WIDTH):
                _relax(distances, steps[step], first)


@inline_kernel
def _relax(distances: Array, step: Array, first: int) -> None:
    row, via = step[0] + first, step[1] + first
    store(distances, row, min(load(distances, row), load(distances, via) + distances[step[2]]))


@inline_kernel
def distance(bot: PlanningBot, memory: Memory, start: int, end: int) -> int:
    return memory.distances[start * bot.stride + end]


@kernel
def trace_path(bot: PlanningBot, memory: Memory, ticket: Ticket, path: Path) -> None:
    here, remaining = ticket.start, distance(bot, memory, ticket.end, ticket.start)
    cars = size = 0
    if remaining >= OUT_OF_REACH:
        cars, remaining = TOO_MANY_CARS, 0
    while remaining > 0:
        here, there = _next_link(bot, memory, here, ticket.end, remaining)
        path.links[size] = link = bot.link_at[here * bot.stride + there]
        cars, size = cars + bot.board.lanes[memory.best_lane[link]].length, size + 1
        here, remaining = there, distance(bot, memory, ticket.end, there)
    path.cars, path.size = cars, size


@inline_kernel
def _next_link(
    bot: PlanningBot, memory: Memory, here: int, goal: int, left: int
) -> tuple[int, int]:
    """The ends of the next link to pay for. It starts here, or where it is free to go from here."""
    stride = bot.stride
    if stride == WIDTH:  # the usual case, without the loops
        onward = load(memory.distances, goal * WIDTH)
        start, others = here, to_bits(load(memory.distances, here * WIDTH) == 0)
        while True:
            ends = _onward_links(memory, start * WIDTH, onward, left)
            if ends:
                return start, lowest_bit(ends)
            start, others = lowest_bit(others), without_lowest(others)
    for near in range(0, stride, WIDTH):
        starts = to_bits(load(memory.distances, here * stride + near) == 0)
        while starts:
            start = near + lowest_bit(starts)
            starts = without_lowest(starts)
            for far in range(0, stride, WIDTH):
                onward = load(memory.distances, goal * stride + far)
                ends = _onward_links(memory, start * stride + far, onward, left)
                if ends:
                    return start, far + lowest_bit(ends)
    return here, goal  # never reached, since distances are exact


@inline_kernel
def _onward_links(memory: Memory, cell: int, onward: Vector, left: int) -> int:
    return to_bits((load(memory.step_prices, cell) + onward == left) & (onward < left))


@kernel
def make_free(bot: PlanningBot, memory: Memory, path: Path) -> None:
    """Update the distances for a path that costs nothing from now on, as if it were one place."""
    distances, stride = memory.distances, bot.stride
    for first in range(0, stride, WIDTH):
        nearest = load(distances, bot.links[path.links[0]].start * stride + first)
        for index in range(path.size):
            link = bot.links[path.links[index]]
            nearest = min(nearest, load(distances, link.start * stride + first))
            nearest = min(nearest, load(distances, link.end * stride + first))
        store(memory.to_path, first, nearest)
    for first in range(0, stride, WIDTH):
        onward = load(memory.to_path, first)
        for location in range(bot.board.location_count):
            cell = location * stride + first
            store(distances, cell, min(load(distances, cell), onward + memory.to_path[location]))
