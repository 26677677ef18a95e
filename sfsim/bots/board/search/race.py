"""Moves race through sampled worlds, and the field halves as evidence comes in."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sfsim.bots.board.search.rollouts import Horizon, Playout, roll_out
from sfsim.bots.board.search.sample_world import World
from sfsim.bots.chooser import Handles, Prepared
from sfsim.compiled.records import Array
from sfsim.engine.board.state import Board, Private, Public


class Worlds:
    """The worlds that one seat's view allows, numbered, with `policy` playing every seat.

    `world` comes with its odds of the rivals' tickets.
    """

    def __init__(
        self, board: Board, policy: Prepared, public: Public, own: Private, world: World, seed: int
    ) -> None:
        self.board, self.playout = board, Playout()
        self._view, self._seed, self._world = (public, own), seed, world
        self._players = Handles([policy], self.board.players)

    def roll_out(self, moves: Sequence[int] | Array, worlds: range, horizon: Horizon) -> Array:
        """By world and move, WIN_SHARE and MARGIN. `playout` is left where the last one ended."""
        results = np.empty((len(worlds), len(moves), 2))
        roll_out(
            self.board,
            self._players.records[0],
            horizon,
            *self._view,
            self._world,
            self.playout,
            self._seed,
            worlds.start,
            np.array(moves, np.int64),
            results,
        )
        return results


class Finish(NamedTuple):
    challenger: int  # the best of the options after the first
    gains: Array  # its value less the first's, by world


def race(value: Callable[[Array, range], Array], head_starts: Array, rollouts: int) -> Finish:
    """Sequential halving (Karnin, Koren and Somekh, 2013), in which option 0 always stays.

    `value(options, worlds)` is by world and option. A head start counts as so much more in sum.
    """
    options = np.arange(len(head_starts))
    rounds = 1 + math.ceil(math.log2(len(options) - 1))
    gains = np.zeros((0, len(options)))
    for _ in range(rounds):
        worlds = max(1, rollouts // (rounds * len(options)))
        values = value(options, range(len(gains), len(gains) + worlds))
        gains = np.vstack([gains, values - values[:, :1]])
        sums = gains[:, 1:].sum(axis=0) + head_starts[options[1:]]
        staying = [0, *1 + np.argsort(-sums, kind="stable")[: len(options) // 2]]
        options, gains = options[staying], gains[:, staying]
    return Finish(int(options[1]), gains[:, 1])
