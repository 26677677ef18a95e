"""A player's opening position, read from what the player typed."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sfsim.editions.keys import check_whole, for_seats
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.text.names import FEW_CHOICES, bare_letters, find_name, fold, suggest
from sfsim.text.wording import some

_LONGEST_TYPED = 300
_WILD_NAMES = ("wild", "ferry", "locomotive", "taxi", "bus", "joker", "rainbow")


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
    edition.check(players)
    seat, rules = check_whole("--seat", seat, 1, players), edition.rules
    dealt = _find_tickets(edition, tickets, range(len(edition.tickets)))
    if len(dealt) != rules["opening_tickets"]:
        raise InputError(
            f"Each seat is dealt {rules['opening_tickets']} tickets, but {len(dealt)} were named. "
            'List them all, as in --tickets "here-there, this-that".'
        )
    keeping = _find_tickets(edition, kept, dealt) if kept else None
    if keeping is not None and len(keeping) < rules["opening_keep"]:
        raise InputError(f"At least {rules['opening_keep']} tickets must be kept. Name more.")
    hand = _count_cards(edition, cards)
    most = rules["starting_hand"] + for_seats(rules["seat_cards"], players)[seat - 1]
    if hand.total() > most:
        raise InputError(f"Seat {seat} starts with {most} cards, not {hand.total()}. Name fewer.")
    return Question(edition, players, seat, dealt, keeping, hand, _find_stacks(edition, placed))


def _find_tickets(edition: Edition, typed: Sequence[str], among: Sequence[int]) -> tuple[int, ...]:
    found: list[int] = []
    for text in typed:
        copies = _find_ticket(edition, text[:_LONGEST_TYPED], among)
        unused = [number for number in copies if number not in found]
        if not unused:
            label = edition.label(edition.tickets[copies[0]])
            raise InputError(f"The ticket {label} is named twice. Name each ticket once.")
        found.append(unused[0])
    return tuple(found)


def _find_ticket(edition: Edition, text: str, among: Sequence[int]) -> list[int]:
    """All copies of the ticket meant. Names hold hyphens and spaces, so each split is tried."""
    cuts = [cut.span() for cut in re.finditer(r"\s+to\s+|\W+", text, re.IGNORECASE)]
    pairs = [(bare_letters(text[:start]), bare_letters(text[end:])) for start, end in cuts]
    pairs = [pair for pair in pairs if all(pair)] + [(bare_letters(text), "")]
    names = [bare_letters(name) for name in edition.location_names]
    for fits in (str.__eq__, str.startswith, str.__contains__):
        matches = [
            number
            for number in among
            for ticket in [edition.tickets[number]]
            if any(
                one and fits(names[start], one) and fits(names[end], other)
                for one, other in pairs
                for start, end in ((ticket.start, ticket.end), (ticket.end, ticket.start))
            )
        ]
        labels = list(dict.fromkeys(edition.label(edition.tickets[number]) for number in matches))
        if len(labels) == 1:
            return matches
        if labels:
            listed = some(labels, FEW_CHOICES, "; ")
            raise InputError(f"'{text}' fits more than one ticket: {listed}. Type more of it.")
    known = (edition.label(edition.tickets[number]) for number in among)
    raise InputError(f"No ticket fits '{text}'. {suggest(text, known)}")


def _count_cards(edition: Edition, typed: Sequence[str]) -> Counter[str]:
    """From words such as `red`, `2 blue` and `wild`."""
    rules, hand = edition.rules, Counter[str]()
    for text in typed:
        count, name = re.fullmatch(r"(?:(\d{1,3})\s*x?\s+)?(.*)", fold(text)).groups()  # type: ignore[union-attr]
        names = [*rules["colours"], "wild"]
        is_wild = name in _WILD_NAMES and name not in map(fold, rules["colours"])
        card = "wild" if is_wild else names[find_name(name, names, "card")]
        hand[card] += int(count or 1)
        in_deck = rules["wild_cards" if card == "wild" else "cards_per_colour"]
        if hand[card] > in_deck:
            raise InputError(f"The deck has only {in_deck} {card} cards. Name fewer.")
    return hand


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
