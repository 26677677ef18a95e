"""Ratings on the Elo scale for any number of players.

Each seat wins in proportion to its bot's strength (Luce's model; with two seats, Bradley and
Terry's). The intervals come from the scatter between deals, so they do not rest on that model.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sfsim.stats.estimates import Z

Floats = NDArray[np.floating[Any]]

_ELO = 400 / math.log(10)
BLOCKS = 1000  # deals are pooled into this many independent blocks, to bound memory
_PRIOR_WINS = 0.5  # for each bot at each table, so that one that never wins has a finite rating


def rate(counts: pl.DataFrame, tables: Sequence[Sequence[str]]) -> pl.DataFrame:
    """`bot`, `rating`, `rating_low` and `rating_high`, with the best bot at 0.

    `counts` has the `sum:wins` of each `table`, `bot` and `block`.
    """
    names = list(dict.fromkeys(name for table in tables for name in table))
    held = np.array([[table.count(name) for name in names] for table in tables], dtype=float)
    block = np.unique(counts["block"].to_numpy(), return_inverse=True)[1]
    wins = np.zeros((block.max() + 1, *held.shape))
    bot = counts["bot"].replace_strict(names, range(len(names))).to_numpy()
    wins[block, counts["table"].to_numpy(), bot] = counts["sum:wins"].to_numpy()

    prior = _PRIOR_WINS * (held > 0)
    total = wins.sum(axis=0) + prior
    strength = _fit(total, held)
    behind = np.eye(len(names)) - np.eye(len(names))[strength.argmax()]
    covariance = behind @ _covariance(wins, prior, _chances(strength, held)) @ behind.T
    rating, reach = behind @ strength, Z * np.sqrt(np.diag(covariance).clip(0))
    figures = {"rating": rating, "rating_low": rating - reach, "rating_high": rating + reach}
    return pl.DataFrame({"bot": names} | {k: (v * _ELO).round(1) + 0.0 for k, v in figures.items()})


def _chances(strength: Floats, held: Floats) -> Floats:
    weights = held * np.exp(strength - strength.max())
    return weights / weights.sum(axis=1, keepdims=True)


def _information(games: Floats, chances: Floats) -> Floats:
    return np.diag(games @ chances) - chances.T @ (games[:, None] * chances)


def _fit(wins: Floats, held: Floats) -> Floats:
    """Log strengths by Newton's method, with short steps so that it cannot overshoot far."""
    strength, games = np.zeros(held.shape[1]), wins.sum(axis=1)
    for _ in range(200):
        chances = _chances(strength, held)
        step = _invert(_information(games, chances)) @ (wins.sum(axis=0) - games @ chances)
        strength += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    return strength


def _covariance(wins: Floats, prior: Floats, chances: Floats) -> Floats:
    """The sandwich estimate. The prior counts as noisy, or a clean sweep would look certain."""
    surprises = (wins - wins.sum(axis=2, keepdims=True) * chances).sum(axis=1)
    scatter = surprises.T @ surprises
    for table, chance in zip(prior, chances, strict=True):
        imagined = np.eye(len(chance)) - chance
        scatter += imagined.T @ (table[:, None] * imagined)
    inverse = _invert(_information((wins.sum(axis=0) + prior).sum(axis=1), chances))
    return inverse @ scatter @ inverse


def _invert(information: Floats) -> Floats:
    """Only differences of strength are known, so the matrix needs its mean pinned."""
    return np.linalg.inv(information + 1)
