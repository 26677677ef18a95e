"""A player's opening position, read from what the player typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sfsim.editions.card_names import count_cards
from sfsim.editions.keys import check_whole, for_seats
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.text.names import FEW_CHOICES, bare_letters, find_name, fold, suggest
from sfsim.text.wording import some

_LONGEST_TYPED = 300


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
    """Entries part at semicolons, and at commas unless the names that they could be hold some."""
    edition.require_map("advice on tickets and stacks")
    tickets, kept, placed = (_split(t, edition.location_names) for t in (tickets, kept, placed))
    cards = _split(cards, edition.rules["colours"])
    try:
        return _read_entries(edition, players, seat, tickets, kept, cards, placed)
    except InputError as error:
        if any(_joins_entries(entry, edition) for entry in (*tickets, *kept, *placed)):
            raise InputError(
                f"{error}\nNames on this board hold commas, so put a semicolon (;) between one "
                "ticket or place and the next."
            ) from None
        raise


def _split(given: Sequence[str], names: Sequence[str]) -> list[str]:
    separators = ";" if _hold_commas(names) else "[;,]"
    entries = (entry.strip() for text in given for entry in re.split(separators, text))
    return [entry for entry in entries if entry]


def _hold_commas(names: Sequence[str]) -> bool:
    return any("," in name for name in names)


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
    offered = rules["opening_tickets"] + for_seats(rules["seat_tickets"], players)[seat - 1]
    dealt = _find_tickets(edition, tickets, range(len(edition.tickets)))
    if len(dealt) != offered:
        who = f"Seat {seat}" if any(rules["seat_tickets"]) else "Each seat"
        between = ";" if _hold_commas(edition.location_names) else ","
        raise InputError(
            f"{who} is dealt {offered} tickets, but {len(dealt)} were named. "
            f'List them all, as in --tickets "here-there{between} this-that".'
        )
    keeping = _find_tickets(edition, kept, dealt) if kept else None
    if keeping is not None and len(keeping) < rules["opening_keep"]:
        raise InputError(f"At least {rules['opening_keep']} tickets must be kept. Name more.")
    hand = count_cards(edition, cards)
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
