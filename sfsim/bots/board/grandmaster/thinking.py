"""What playing and analysing share: the network's view of a position, and a race from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sfsim.bots.board.grandmaster.evaluator import evaluate
from sfsim.bots.board.network.chooser import CHOOSER as MASTER
from sfsim.bots.board.network.records import ONE, NetworkBot
from sfsim.bots.board.planning.records import PlanningBot
from sfsim.bots.board.search.race import Finish, Worlds, race
from sfsim.bots.board.search.rollouts import MARGIN, WIN_SHARE, Horizon
from sfsim.bots.chooser import Prepared
from sfsim.compiled.pointers import address_of
from sfsim.compiled.records import Array, Record
from sfsim.engine.board.state import Board, Private, Public

_MARGIN_WEIGHT = 0.03  # of a point unit, beside a win. It settles games that are already decided
_HEAD_START = 16  # the network's own verdict counts as so many rollouts
_TURNS_AHEAD = 10  # over all seats, and then on to the seat's next turn


class Grandmaster(Record, aligned=True):
    master: NetworkBot
    reader: PlanningBot
    rollouts: int  # as asked for


def usual_rollouts(board: Board, on_san_francisco: int) -> int:
    """Fewer where each takes longer, from the number for two players on San Francisco."""
    decisions = _own_turns(board) * board.players / _TURNS_AHEAD
    return int(on_san_francisco / decisions / max(1, board.location_count / 21))


def _own_turns(board: Board) -> int:
    return -(-_TURNS_AHEAD // board.players)


def as_results(bot: Grandmaster, weighed: Array) -> Array:
    """The network's values, in the units of rollouts."""
    unit = bot.master.setting.point_unit
    return np.column_stack([weighed["win"] / ONE, weighed["margin"] * unit / ONE])


@dataclass
class Search:
    """Rollouts from one view of one position."""

    bot: Grandmaster
    public: Public
    own: Private
    seed: int

    def __post_init__(self) -> None:
        policy = Prepared(MASTER, self.bot.master)
        self.worlds = Worlds(self.bot.reader, policy, self.public, self.own, self.seed)
        self._horizon = Horizon()
        self._horizon.evaluate = address_of(evaluate)
        self._horizon.turns = _own_turns(self.worlds.board)

    def roll_out(self, moves: Sequence[int] | Array, worlds: range) -> Array:
        return self.worlds.roll_out(moves, worlds, self._horizon)

    def race(
        self, weighed: Array, rollouts: int, note: Callable[[Array, Array], None] | None = None
    ) -> tuple[Finish, bool]:
        """Race the `weighed` moves, and say whether the challenger beat the first.

        `note` is given each round's options and results.
        """
        per_point = _MARGIN_WEIGHT / self.bot.master.setting.point_unit

        def value(options: Array, worlds: range) -> Array:
            results = self.roll_out(weighed["move"][options], worlds)
            if note:
                note(options, results)
            return results[..., WIN_SHARE] + per_point * results[..., MARGIN]

        head_starts = _HEAD_START * (weighed["worth"] - weighed["worth"][0]) / ONE
        finish = race(value, head_starts, rollouts)
        return finish, bool(finish.gains.sum() + head_starts[finish.challenger] > 0)


def best_first(weighed: Array) -> Array:
    return weighed[np.argsort(-weighed["worth"], kind="stable")]
