"""The changes that a table would accept. Each is one sentence, and leaves no decision to chance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sfsim.editions.keys import for_seats
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.lab.rule_ranges import Dial, parse_dial, refuse_repeats
from sfsim.lab.tuning.candidates import read_dials

POINTS, TIES = "seat_points", "tie_breaks"  # these leave play as it is, so games are scored again
_OF_PLAY = ("seat_cards", "seat_tickets", "last_round", "route_points", "spare_stack_seats")
_MOST_LEVERS = 40


@dataclass(frozen=True)
class Lever:
    """A change to how the game is played, at one player count."""

    key: str
    value: Any


class Levers:
    """`keys` are as typed to `--key`. Without any, all that are known here are searched."""

    def __init__(self, edition: Edition, keys: Sequence[str], counts: Sequence[int]) -> None:
        self._known = [key for key in (POINTS, TIES, *_OF_PLAY) if key in edition.rules]
        dials = [parse_dial(text, edition, seat_values=True) for text in keys]
        refuse_repeats(dials)
        self._typed = [
            text for text, dial in zip(keys, dials, strict=True) if _is_typed(text, dial)
        ]
        for dial, text in zip(dials, keys, strict=True):
            if dial.key in (POINTS, TIES) and text in self._typed:
                raise InputError(f"The goal fair tries every {dial.key}. Give --key {dial.key}.")
        if keys:
            self._known = [d.key for d, t in zip(dials, keys, strict=True) if t not in self._typed]
        self._seats = max(counts)
        for players in counts:
            if len(list(self._of_typed(edition.for_players(players), players))) > _MOST_LEVERS:
                raise InputError(f"The goal fair tries up to {_MOST_LEVERS} values. Give fewer.")

    def allow(self, key: str) -> bool:
        return key in self._known

    def tie_breaks(self, start: Edition) -> list[list[str]]:
        """The edition's own list, and then others. Each does the work of part of a point."""
        own = start.rules[TIES] if TIES in start.rules else [start.rules["tie_break"]]
        if not self.allow(TIES):
            return [own]
        others = [["later_seat"], ["earlier_seat"], ["cars_left"]]
        others += [["souvenirs"]] * start.has_souvenirs
        others += [["tickets", "later_seat"], ["tickets", "earlier_seat"]]
        return [own, *(ties for ties in others if ties != own[: len(ties)])]

    def for_table(self, start: Edition, shares: Sequence[float]) -> list[Lever]:
        """Those that can be played, given each seat's win share under the rules of `start`."""
        found = [lever for lever in _likely(start, shares) if self.allow(lever.key)]
        found += self._of_typed(start, len(shares))
        return [
            lever
            for at, lever in enumerate(found)
            if lever not in found[:at] and _changes_playably(lever, start, len(shares))
        ]

    def _of_typed(self, start: Edition, players: int) -> Iterator[Lever]:
        for dial in read_dials(self._typed, start, self._seats):
            for value in dial.values[1:] if (dial.seat or 0) <= players else ():
                yield Lever(dial.key, dial.turn(start, value).for_players(players).rules[dial.key])


def _is_typed(text: str, dial: Dial) -> bool:
    return "=" in text or dial.seat is not None or dial.key not in (POINTS, TIES, *_OF_PLAY)


def _likely(start: Edition, shares: Sequence[float]) -> Iterator[Lever]:
    players, rules = len(shares), start.rules
    weakest = [share == min(shares) for share in shares]
    for key, size, seats in (
        ("seat_cards", 1, weakest),
        ("seat_cards", 1, [share < 1 / players for share in shares]),
        ("seat_cards", 1, [share < max(shares) for share in shares]),
        ("seat_cards", 2, weakest),
        ("seat_tickets", 1, weakest),
    ):
        if key in rules and any(seats):
            own = for_seats(rules[key], players)
            yield Lever(key, [had + size * gets for had, gets in zip(own, seats, strict=True)])
    if not start.family.has_map:
        return
    yield Lever("last_round", "equal_turns")
    yield Lever("last_round", "equal_turns_and_one")
    if start.spare_stacks > 1 and rules["souvenir_placement"] != "random" and players > 2:
        yield Lever("spare_stack_seats", [weakest.index(True) + 1] * start.spare_stacks)
    # The first seat tends to win the race for the longest lanes.
    if (longest := max(lane.length for lane in start.lanes)) > 1:
        points = list(rules["route_points"])
        points[longest - 1] = points[longest - 2]
        yield Lever("route_points", points)


def _changes_playably(lever: Lever, start: Edition, players: int) -> bool:
    try:
        changed = start.with_rules({lever.key: lever.value})
        changed.check(players)
    except InputError:
        return False
    return changed != start
