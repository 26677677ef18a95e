"""The boards that the page can name. It names one by a key, never by a path."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sfsim.editions.folder import built_in_editions, edition_texts, load_edition
from sfsim.editions.model import Edition
from sfsim.editions.variants import (
    built_in_variants,
    load_variant,
    parse_settings,
    resolve_edition,
)
from sfsim.text.names import pick_key
from sfsim.web.refusals import MissingError

JOB = "playing it in the browser"


@dataclass(frozen=True)
class Board:
    key: str
    title: str
    edition: Edition

    def summary(self) -> dict[str, Any]:
        rules = self.edition.rules
        return {"key": self.key, "title": self.title, "players": sorted(rules["players"])}


def title_of(edition: Edition, *changes: str) -> str:
    return " + ".join([edition.name.removeprefix("Ticket to Ride: "), *changes])


class Boards:
    """Those on offer for a new game, and any others that a game or a house rule has made."""

    def __init__(self) -> None:
        self._known: dict[str, Board] = {}
        self._offered: dict[str, Board] = {}
        editions = [e for e in map(load_edition, built_in_editions()) if e.family.has_map]
        for edition in sorted(editions, key=lambda e: e.name != load_edition().name):
            self.offer(edition, title_of(edition))

    @property
    def offered(self) -> list[Board]:
        return list(self._offered.values())

    def add(self, edition: Edition, title: str) -> Board:
        edition.require_map(JOB)
        key = hashlib.sha256(ascii([title, edition_texts(edition)]).encode()).hexdigest()[:16]
        return self._known.setdefault(key, Board(key, title, edition))

    def offer(self, edition: Edition, title: str) -> Board:
        board = self.add(edition, title)
        return self._offered.setdefault(board.key, board)

    def find(self, key: str) -> Board:
        if key not in self._known:
            raise MissingError("That board is no longer loaded. Choose it again.")
        return self._known[key]

    def under_house_rules(self, base: Board, variants: Sequence[str], rules: str) -> Board:
        """`variants` are built-in ones, and `rules` has a KEY=VALUE on each line."""
        names = [pick_key(name, built_in_variants(), "variant") for name in variants]
        settings = parse_settings(line for line in rules.splitlines() if line.strip())
        edition = resolve_edition(base.edition, names, settings)
        changes = [*names, *(f"{key}={value}" for key, value in settings.items())]
        return self.add(edition, " + ".join([base.title, *changes]))


def variant_choices() -> list[dict[str, str]]:
    variants = {name: load_variant(name) for name in built_in_variants()}
    return [{"name": name, "description": each.description} for name, each in variants.items()]
