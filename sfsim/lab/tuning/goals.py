"""What `tune` can aim for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import polars as pl

from sfsim.editions.keys import Real, RuleKey, check_whole
from sfsim.editions.variants import Variant
from sfsim.errors import InputError
from sfsim.runs.plan import MAX_GAMES
from sfsim.stats.metrics import Unit
from sfsim.stats.statistic import Statistic
from sfsim.stats.targets import SEAT_TARGETS, TICKET_TARGETS, length_target
from sfsim.text.names import fold_key, pick_key

FEWEST_GAMES = 200
FAIR = "fair"  # has a search of its own, for seats and perhaps tickets


class Search(Protocol):
    def best(self, counts: Sequence[int]) -> Variant:
        """The smallest change that seems to meet the goal at all these counts, or the nearest."""


@dataclass(frozen=True)
class Goal:
    name: str
    wording: str
    unit: Unit
    tolerance: float
    games: int  # for each trial
    figures: Statistic[pl.DataFrame]
    default_keys: tuple[str, ...] = ()  # those that an edition has are searched
    revalues_tickets: bool = False

    def for_a_network(self) -> "Goal":
        """With fewer games, which still measure the result to within half the tolerance."""
        return replace(self, games=max(self.games // 4, 5 * FEWEST_GAMES))

    def describe(self) -> str:
        size, noun = (100, "percentage point") if self.unit == "share" else (1, "turn")
        number = f"{self.tolerance * size:g}"
        return self.wording.format(f"{number} {noun}{'s' * (number != '1')}")


_SEATS = Goal(
    "seats",
    "every seat within {} of a fair share of the wins",
    "share",
    0.01,
    25_000,
    SEAT_TARGETS,
    ("seat_points", "seat_cards", "souvenir_placement"),
)
_TICKETS = Goal(
    "tickets",
    "every opening ticket within {} of a fair share of the wins",
    "share",
    0.04,  # one printed point can be worth more than this
    25_000,
    TICKET_TARGETS,
    revalues_tickets=True,
)
_OTHER_NAMES = {"fair_seats": "seats", "equal_tickets": "tickets", "game_length": "length"}


def name_goal(typed: str, turns: float | None) -> str:
    goals = (FAIR, "seats", "tickets", "length")
    name = pick_key(_OTHER_NAMES.get(fold_key(typed), typed), goals, "goal")
    if (name == "length") != (turns is not None):
        raise InputError(
            "The goal length needs --turns, and no other goal takes it. "
            "For example: sfsim tune length --turns 60"
        )
    return name


def make_goal(
    name: str, turns: float | None = None, within: float | None = None, games: int | None = None
) -> Goal:
    """`within` is in percentage points or turns. A finer one gets more games by default."""
    name = name_goal(name, turns)
    goal = _length(turns) if turns is not None else _SEATS if name == "seats" else _TICKETS
    if within is not None:
        tolerance = RuleKey("--within", Real(0.05, 50), "").clean(within)
        tolerance /= 100 if goal.unit == "share" else 1
        needed = math.ceil(goal.games * (goal.tolerance / tolerance) ** 2)
        goal = replace(goal, tolerance=tolerance, games=max(needed, 5 * FEWEST_GAMES))
    if games is not None:
        goal = replace(goal, games=check_whole("games", games, FEWEST_GAMES, MAX_GAMES // 100))
    return goal


def _length(turns: float) -> Goal:
    turns = RuleKey("--turns", Real(1, 10_000), "").clean(turns)
    wording = f"an average length within {{}} of {turns:g}"
    keys = ("cars", "starting_hand", "cards_per_colour")
    return Goal("length", wording, "turns", 1.0, 3000, length_target(turns), keys)
