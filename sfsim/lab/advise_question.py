"""A player's opening position, read from what the player typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsim.editions.board_names import find_tickets, hold_commas, split_entries
from sfsim.editions.card_names import count_cards
from sfsim.editions.keys import check_whole, for_seats
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.text.names import find_name, fold
from sfsim.text.wording import counted


@dataclass(frozen=True)
class Question:
    edition: Edition
    players: int
    seat: int  # from 1
    tickets: tuple[int, ...]
    kept: tuple[int, ...] | None  # if that is decided already
    cards: dict[str, int]
    placed: tuple[int, ...]  # the spare stacks so far, in order


def read_question(
    edition: Edition,
    players: int,
    seat: int,
    tickets: Sequence[str],
    kept: Sequence[str] = (),
    cards: Sequence[str] = (),
    placed: Sequence[str] = (),
) -> Question:
    edition.require_map("advice on tickets and stacks")
    tickets, kept, placed = (
        split_entries(t, edition.location_names) for t in (tickets, kept, placed)
    )
    cards = split_entries(cards, edition.rules["colours"])
    try:
        return _read_entries(edition, players, seat, tickets, kept, cards, placed)
    except InputError as error:
        if any(_joins_entries(entry, edition) for entry in (*tickets, *kept, *placed)):
            raise InputError(
                f"{error}\nNames on this board hold commas, so put a semicolon (;) between one "
                "ticket or place and the next."
            ) from None
        raise


def _joins_entries(entry: str, edition: Edition) -> bool:
    """Whether it has a comma that is not within a whole name."""
    rest = fold(entry)
    for name in edition.location_names:
        rest = rest.replace(fold(name), "") if "," in name else rest
    return "," in rest


def _read_entries(
    edition: Edition,
    players: int,
    seat: int,
    tickets: Sequence[str],
    kept: Sequence[str],
    cards: Sequence[str],
    placed: Sequence[str],
) -> Question:
    edition.check(players)
    edition = edition.for_players(players)
    seat, rules = check_whole("--seat", seat, 1, players), edition.rules
    offered = edition.dealt_tickets + for_seats(rules["seat_tickets"], players)[seat - 1]
    dealt = find_tickets(edition, tickets, range(len(edition.tickets)))
    if len(dealt) != offered:
        who = f"Seat {seat}" if any(rules["seat_tickets"]) else "Each seat"
        between = ";" if hold_commas(edition.location_names) else ","
        raise InputError(
            f"{who} is dealt {offered} tickets, but {len(dealt)} were named. "
            f'List them all, as in --tickets "here-there{between} this-that".'
        )
    if (long := len({*dealt} & {*edition.long_tickets})) != rules["long_tickets"]:
        raise InputError(
            f"Each seat is dealt {counted(rules['long_tickets'], 'long ticket')}, but those named "
            f"include {long}. Check the names against the long column of the edition's tickets."
        )
    keeping = find_tickets(edition, kept, dealt) if kept else None
    if keeping is not None and len(keeping) < rules["opening_keep"]:
        raise InputError(f"At least {rules['opening_keep']} tickets must be kept. Name more.")
    hand = count_cards(edition, cards)
    most = rules["starting_hand"] + for_seats(rules["seat_cards"], players)[seat - 1]
    if hand.total() > most:
        raise InputError(f"Seat {seat} starts with {most} cards, not {hand.total()}. Name fewer.")
    return Question(edition, players, seat, dealt, keeping, hand, _find_stacks(edition, placed))


def _find_stacks(edition: Edition, typed: Sequence[str]) -> tuple[int, ...]:
    if typed and edition.rules["souvenir_placement"] == "random":
        raise InputError("Under these rules chance places the stacks. Leave out --placed.")
    if len(typed) > edition.spare_stacks:
        raise InputError(
            f"{edition.name} has {edition.spare_stacks} spare stacks, but --placed names "
            f"{len(typed)}. Name fewer."
        )
    places = [find_name(text, edition.location_names, "place") for text in typed]
    for at, place in enumerate(places):
        if edition.locations[place].souvenir_site or place in places[:at]:
            raise InputError(
                f"{edition.locations[place].name} has a stack already. "
                "Give --placed only the places of spare stacks, each once."
            )
    return tuple(places)
