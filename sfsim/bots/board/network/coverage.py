"""Which board and rules a network was trained on."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sfsim.editions.keys import RuleKey
from sfsim.editions.model import Edition


@dataclass(frozen=True)
class Coverage:
    edition: str  # its name, for people
    board: str
    players: list[int]
    rules: Mapping[str, Any]
    varied: Mapping[str, list[Any]]  # by key, what its value or each entry of its list also took

    def differences(self, edition: Edition, players: int) -> list[str]:
        """The rule keys that training did not cover, with "board" and "players" if it applies."""
        keys = [key for key in edition.family.keys if key.name != "players"]
        found = [key.name for key in keys if not self._covers(key, edition, players)]
        found += ["board"] * (board_digest(edition) != self.board)
        return found + ["players"] * (players not in self.players)

    def _covers(self, key: RuleKey, edition: Edition, players: int) -> bool:
        value = key.for_players(edition.rules[key.name], players)
        if value == key.for_players(self.rules[key.name], players):
            return True
        entries = value if isinstance(value, list) else [value]
        return key.name in self.varied and all(entry in self.varied[key.name] for entry in entries)


def board_digest(edition: Edition) -> str:
    """Of what play depends on. The order of rows and the drawing of the map are no part of it."""
    places = [(p.name, p.souvenir_site, p.attraction, p.district) for p in edition.locations]
    lanes = [(pair_name(edition, *x.link), x.length, x.colour, x.ferries) for x in edition.lanes]
    tickets = [(pair_name(edition, x.start, x.end), x.points) for x in edition.tickets]
    tunnels = sorted(lanes[number] for number in edition.tunnels)
    long = sorted(tickets[number] for number in edition.long_tickets)
    marks = [tunnels, long] if tunnels or long else []
    content = ascii([sorted(places), sorted(lanes), sorted(tickets), *marks])
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def pair_name(edition: Edition, start: int, end: int) -> str:
    return " – ".join(sorted(edition.locations[place].name for place in (start, end)))


def lane_names(edition: Edition) -> list[str]:
    return [f"{pair_name(edition, *lane.link)}, {lane.colour}" for lane in edition.lanes]
