"""Whether the findings still move, from the games that a course plays anyway."""

import numpy as np

from sfsim.compiled.records import Array
from sfsim.learning.self_play import GAMES, WINS

SETTLED = 1.25  # times the movement that chance alone would give


def movement(before: Array, after: Array) -> float:
    """Of the seats' and tickets' win shares between two stages. Chance alone gives about 1."""
    is_seen = (before[:, GAMES] > 0) & (after[:, GAMES] > 0)
    before, after = before[is_seen], after[is_seen]
    share = (before[:, WINS] + after[:, WINS]) / (before[:, GAMES] + after[:, GAMES])
    by_chance = share * (1 - share) * (1 / before[:, GAMES] + 1 / after[:, GAMES])
    moved = after[:, WINS] / after[:, GAMES] - before[:, WINS] / before[:, GAMES]
    return float(np.sum(moved**2 / np.maximum(by_chance, 1e-12)) / max(len(moved), 1))
