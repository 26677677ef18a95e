"""The rules and player counts that one course of learning goes through."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sfsim.bots.board.network.coverage import Coverage, board_digest
from sfsim.editions.board_keys import TIE_BREAKS
from sfsim.editions.model import Edition
from sfsim.errors import InputError

# Some games vary these, so that handicaps and the placement experiment need no more learning.
VARIED: dict[str, list[Any]] = {
    "seat_points": [0, 1, 2, 3, 4, 5],
    "seat_cards": [0, 1, 2],
    "souvenir_placement": ["late_seats", "early_seats", "random", "none"],
    "last_round": ["one_turn_each", "equal_turns", "equal_turns_and_one"],
    "tie_breaks": [name for name in TIE_BREAKS if name != "fewest_stations"],
}
_BY_SEAT = ("seat_points", "seat_cards")
_VARIATIONS = 64  # at each player count
_PLAIN_SHARE = 0.75
_KEY_SHARE = 0.5  # of the variations, those that change a given key


class Syllabus:
    """A count that is listed twice gets twice the games."""

    def __init__(self, edition: Edition, players: Sequence[int], varies: bool) -> None:
        self.edition, self.players, self.varied = edition, list(players), VARIED if varies else {}
        if varies and edition.rules["stations"]:
            self.varied = {**VARIED, "tie_breaks": list(TIE_BREAKS)}

    @property
    def coverage(self) -> Coverage:
        counts, edition = sorted(set(self.players)), self.edition
        return Coverage(edition.name, board_digest(edition), counts, edition.rules, self.varied)

    def pick(self, generator: np.random.Generator) -> tuple[int, int]:
        """A player count, and a variation of the rules. Variation 0 leaves them as they are."""
        is_plain = generator.random() < _PLAIN_SHARE or not self.varied
        variation = 0 if is_plain else 1 + int(generator.integers(_VARIATIONS))
        return int(generator.choice(self.players)), variation

    def edition_for(self, players: int, variation: int) -> Edition:
        generator, edition = (
            np.random.default_rng([players, variation]),
            self.edition.for_players(players),
        )
        for key, values in self.varied.items() if variation else ():
            if generator.random() < _KEY_SHARE:
                with suppress(InputError):  # such as more starting cards than the deck has
                    changed = edition.with_rules({key: _draw(key, values, players, generator)})
                    changed.check(players)
                    edition = changed
        return edition


def _draw(key: str, values: list[Any], players: int, generator: np.random.Generator) -> Any:
    if key in _BY_SEAT:
        return generator.choice(values, players).tolist()
    shuffled = generator.permutation(values).tolist()
    return shuffled[: generator.integers(4)] if key == "tie_breaks" else shuffled[0]
