"""How a board's colours are spread. Grey takes any card, so it clashes with nothing."""

from collections.abc import Iterable

from sfsim.editions.model import GREY, Edition
from sfsim.text.wording import some


def colour_spaces(edition: Edition) -> dict[str, int]:
    """The spaces of each colour in the deck."""
    spaces = dict.fromkeys(edition.rules["colours"], 0)
    for lane in edition.lanes:
        if lane.colour != GREY:
            spaces[lane.colour] += lane.length
    return spaces


def coloured(edition: Edition, numbers: Iterable[int]) -> list[int]:
    return [number for number in numbers if edition.lanes[number].colour != GREY]


def lanes_by_place(edition: Edition) -> list[list[int]]:
    lanes: list[list[int]] = [[] for _ in edition.locations]
    for number, lane in enumerate(edition.lanes):
        for at in lane.link:
            lanes[at].append(number)
    return lanes


def matching_twins(edition: Edition) -> list[int]:
    """The lanes that have the colour of another between the same places."""
    lanes = edition.lanes
    return [
        number
        for twins in edition.links.values()
        for number in coloured(edition, twins)
        if sum(lanes[twin].colour == lanes[number].colour for twin in twins) > 1
    ]


def one_colour_places(edition: Edition) -> list[int]:
    """The locations whose lanes, two or more, all have the same colour."""
    return [
        at
        for at, numbers in enumerate(lanes_by_place(edition))
        if len(coloured(edition, numbers)) > 1
        and len({edition.lanes[number].colour for number in numbers}) == 1
    ]


def clashes(edition: Edition) -> list[str]:
    """A sentence for each kind of clash that the board has."""
    twins = dict.fromkeys(edition.label(edition.lanes[n]) for n in matching_twins(edition))
    places = [edition.locations[at].name for at in one_colour_places(edition)]
    kinds = {"Twin lanes share a colour": twins, "Every lane has the same colour at": places}
    return [f"{kind}: {some(names)}." for kind, names in kinds.items() if names]
