"""Invented boards for tests."""

import random
from dataclasses import replace

from sfsim.editions import limits
from sfsim.editions.folder import built_in_editions, load_edition
from sfsim.editions.model import Lane, Location, Ticket

BOARD_EDITIONS = [name for name in built_in_editions() if load_edition(name).family.has_map]
# For slow tests of a board, which another deck of tickets would only repeat.
DISTINCT_BOARDS = list({load_edition(name).lanes: name for name in BOARD_EDITIONS[::-1]}.values())


def largest_board():
    """A grid with diagonals, at every limit at once."""
    chance, width, count = random.Random(0), 16, limits.MAX_LOCATIONS
    colours = [f"colour {number}" for number in range(limits.MAX_COLOURS)]
    links = [(a, a + width) for a in range(count - width)]
    links += [
        (a, a + step)
        for step in (1, width + 1)
        for a in range(count - step)
        if (a + 1) % width != 0
    ]
    links += chance.sample(links, limits.MAX_LANES - len(links))
    board = replace(
        load_edition("usa"),
        name="The largest board",
        doubts=(),
        locations=tuple(
            Location(f"Station {at}", None, None, at % 3 == 0, at % 5 == 0, 1 + at // 2)
            for at in range(count)
        ),
        lanes=tuple(
            Lane(*link, chance.randint(1, 6), chance.choice([*colours, "grey"])) for link in links
        ),
        tickets=tuple(
            Ticket(*chance.sample(range(count), 2), chance.randint(2, 25))
            for _ in range(limits.MAX_TICKETS)
        ),
    )
    return board.with_rules({"colours": colours, "players": [2, limits.MAX_PLAYERS], "cars": 70})


def without_coordinates(edition):
    return replace(edition, locations=tuple(replace(p, x=None, y=None) for p in edition.locations))
