"""What training maximises: a smoothed win share against a field of rivals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sfsim.bots.spec import Bot
from sfsim.games.interface import Engine
from sfsim.games.play import Batch, play_batch

# A margin of this share of the spread of scores counts as three quarters of a win. Counting a
# near miss for something takes about half the noise out of a comparison.
_SOFTNESS = 0.3
_GAMES_AT_ONCE = 2000


@dataclass(frozen=True)
class TrainingMatch:
    """Deals and seatings that every candidate of a generation plays. Bot 0 is the candidate."""

    engine: Engine
    rivals: Sequence[Bot]
    seed: int
    seatings: NDArray[np.int64]
    tastes: Mapping[str, float]

    def margins(self, candidate: Bot) -> NDArray[np.float64]:
        """By game, its score less the best rival's, plus its tastes."""
        starts = range(0, len(self.seatings), _GAMES_AT_ONCE)
        return np.concatenate([self._margins(candidate, start) for start in starts])

    def _margins(self, candidate: Bot, start: int) -> NDArray[np.float64]:
        seatings = self.seatings[start : start + _GAMES_AT_ONCE]
        deals = np.arange(start, start + len(seatings), dtype=np.int64)
        batch = Batch([candidate, *self.rivals], self.seed, start, deals, seatings)
        names = [column.name for column in self.engine.tables["players"]]
        table = play_batch(self.engine, batch)["players"].reshape(len(names), *seatings.shape)

        def split(column: str) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
            values = table[names.index(column)]
            return values[seatings == 0], values[seatings != 0].reshape(len(seatings), -1)

        own, rivals = split("score")
        margins = own - rivals.max(axis=1).astype(np.float64)
        for column, points in self.tastes.items():
            own, rivals = split(column)
            margins += points * (own - rivals.mean(axis=1))
        return margins


def seat_at_random(
    chance: np.random.Generator, games: int, players: int, rivals: int
) -> NDArray[np.int64]:
    """The candidate takes each seat in turn, and each other seat goes to any of the rivals."""
    seatings = chance.integers(1, rivals + 1, (games, players), dtype=np.int64)
    seatings[np.arange(games), np.arange(games) % players] = 0
    return seatings


def smoothed_win_shares(margins: NDArray[np.float64]) -> NDArray[np.float64]:
    """From a row of margins for each candidate, a number from 0 to 1 for each."""
    scale = max(_SOFTNESS * float(margins.std()), 0.5)
    return np.asarray(0.5 + 0.5 * np.tanh(0.55 * margins / scale).mean(axis=1))
