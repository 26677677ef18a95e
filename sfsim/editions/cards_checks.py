"""What makes a card game unplayable. The kernels have no bounds checks and rely on these."""

from collections import Counter
from collections.abc import Iterator

from sfsim.editions import board_checks, limits
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.text.names import find_name


def find_problems(edition: Edition) -> list[str]:
    return list(_size_problems(edition)) or [
        *_ticket_problems(edition),
        *_city_problems(edition),
        *board_checks.keep_problems(edition),
    ]


def find_deal_problems(edition: Edition, players: int) -> list[str]:
    rules = edition.rules
    given = players * rules["starting_wilds"]
    if given > rules["wild_cards"]:
        return [
            f"{players} players start with {given} locomotives, but wild_cards is "
            f"{rules['wild_cards']}. Lower starting_wilds to {rules['wild_cards'] // players} "
            "or less, or raise wild_cards."
        ]
    return board_checks.find_shortages(edition, players, set_aside=given)


def big_cities(edition: Edition) -> dict[int, int]:
    """Each Big City's bonus, by its row in the edition's locations."""
    return {
        find_name(city, edition.location_names, "city"): points
        for city, points in edition.rules["big_cities"].items()
    }


def _size_problems(edition: Edition) -> Iterator[str]:
    if edition.lanes:
        yield "The Card Game has no lanes. Remove them, or start from a board game."
    if (count := len(edition.tickets)) > limits.MAX_CARD_TICKETS:
        yield (
            f"There are {count} tickets, past The Card Game's limit of "
            f"{limits.MAX_CARD_TICKETS}. Remove {count - limits.MAX_CARD_TICKETS}."
        )
    if (row := edition.rules["cards_per_colour"] + edition.rules["wild_cards"]) > limits.MAX_TALLY:
        yield (
            f"cards_per_colour and wild_cards come to {row}, past the limit of "
            f"{limits.MAX_TALLY} for one Railyard row. Lower one of them."
        )
    dots = Counter(colour for ticket in edition.tickets for colour in ticket.cards)
    for colour, count in dots.items():
        if count > limits.MAX_TALLY:
            yield (
                f"The tickets ask for {count} {colour} cards in all, past the limit of "
                f"{limits.MAX_TALLY}. Ask for fewer."
            )


def _ticket_problems(edition: Edition) -> Iterator[str]:
    colours = edition.rules["colours"]
    unknown: dict[str, str] = {}
    for ticket in edition.tickets:
        name = f"The ticket {edition.label(ticket)}"
        yield from board_checks.misprints(edition, ticket)
        if not ticket.cards:
            yield f"{name} has no cards. List the colours that pay for it, such as 'red red blue'."
        for colour in ticket.cards:
            if colour not in colours:
                unknown.setdefault(colour, name)
    for colour, name in unknown.items():
        yield (
            f"{name} asks for {colour}, which is not in colours ({', '.join(colours)}). "
            "Change its cards or add that colour."
        )


def _city_problems(edition: Edition) -> Iterator[str]:
    try:
        if len(big_cities(edition)) < len(edition.rules["big_cities"]):
            yield "big_cities names one city twice. Keep one entry for it."
    except InputError as error:
        yield f"big_cities: {error}"
