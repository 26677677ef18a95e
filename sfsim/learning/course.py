"""A course: all that decides which network comes out of learning."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from sfsim.bots.board.network.file import Network, read_network
from sfsim.bots.board.network.library import knows_board
from sfsim.bots.spec import Bot
from sfsim.editions.model import Edition
from sfsim.learning.syllabus import Syllabus

LESSONS_PER_ROUND = 16
_USUAL_GAMES = 160_000  # on a board of San Francisco's size
_CARS_PER_LESSON = 160  # about 700 decisions
_FEWEST_STAGES, _MOST_ROUNDS_PER_STAGE = 8, 200
_RATE, _ADAPTING_RATE, _LAST_RATE, _WARM_UP_ROUNDS = 1e-3, 5e-4, 0.02, 10
_LONGEST_MEMORY = 60
# Wins alone teach a beginner little, so the margin counts for more at first.
_FIRST_MARGIN_WEIGHT, _MARGIN_WEIGHT = 0.3, 0.1


@dataclass(frozen=True)
class Course:
    syllabus: Syllabus
    games: int
    seed: int
    start: bytes | None = field(repr=False)  # a network's file, or None to start from nothing
    rivals: Mapping[int, Bot] = field(default_factory=dict)  # by player count; none is self-play
    earlier: int = 0  # games in which the start has learnt these same rules

    @cached_property
    def parent(self) -> Network | None:
        return None if self.start is None else read_network(self.start, "The first network")

    @cached_property
    def key(self) -> str:
        return _digest(ascii([*self._options, _digest(self.start)]).encode())

    @cached_property
    def options_key(self) -> str:
        """The same from any start, since the nearest network changes as more are learnt."""
        return _digest(ascii(self._options).encode())

    @property
    def _options(self) -> list[Any]:
        rivals = [(dict(b.weights), b.policy, _digest(b.network)) for b in self.rivals.values()]
        played = asdict(self.syllabus.coverage), self.syllabus.players, rivals
        return [played, self.games, self.seed]

    @cached_property
    def games_per_lesson(self) -> int:
        return min(max(_CARS_PER_LESSON // _cars(self.syllabus.edition), 1), 8)

    @property
    def games_per_round(self) -> int:
        return LESSONS_PER_ROUND * self.games_per_lesson

    @property
    def rounds(self) -> int:
        return -(-self.games // self.games_per_round)

    @property
    def stages(self) -> Sequence[range]:
        """Rounds after which the work is saved, and measured for the learning curve."""
        count = min(max(_FEWEST_STAGES, self.rounds // _MOST_ROUNDS_PER_STAGE), self.rounds)
        ends = [self.rounds * stage // count for stage in range(count + 1)]
        return [range(ends[stage], ends[stage + 1]) for stage in range(count)]

    def games_before(self, round_: int) -> int:
        return min(round_ * self.games_per_round, self.games)

    def rate(self, round_: int) -> float:
        warmth = min(1, (round_ + 1) / _WARM_UP_ROUNDS)
        highest = _ADAPTING_RATE if self._adapts else _RATE
        return highest * warmth * (1 + _LAST_RATE - round_ / self.rounds)

    def memory(self, round_: int) -> float:
        """The rounds whose mean weights play. A single round's are mostly noise."""
        return 1 + min(round_ / 10, self.rounds / 80, _LONGEST_MEMORY)

    def margin_weight(self, round_: int) -> float:
        extra = 0 if self._adapts else max(0, 1 - 2 * round_ / self.rounds)
        return _MARGIN_WEIGHT + extra * (_FIRST_MARGIN_WEIGHT - _MARGIN_WEIGHT)

    @cached_property
    def _adapts(self) -> bool:
        return self.parent is not None and knows_board(self.parent, self.syllabus.edition)

    def record(self) -> dict[str, Any]:
        """For the network's file."""
        return {
            "edition": self.syllabus.edition.name,
            "games": self.earlier + self.games,
            "seed": self.seed,
            "players": self.syllabus.players,
            "against": next((bot.name for bot in self.rivals.values()), "self"),
            "key": self.key,
        }


def usual_games(edition: Edition) -> int:
    """Fewer where a game takes longer."""
    cost = max(1, _cars(edition) / 20) * max(1, len(edition.lanes) / 70)
    return int(float(f"{_USUAL_GAMES / math.sqrt(cost):.2g}"))


def playable_counts(edition: Edition) -> list[int]:
    return [n for n in sorted(set(edition.rules["players"])) if not edition.find_count_problems(n)]


def _cars(edition: Edition) -> int:
    return int(edition.for_players(edition.default_players).rules["cars"])


def _digest(content: bytes | None) -> str:
    return hashlib.sha256(content or b"").hexdigest()[:16]
