"""`grandmaster`'s decisions."""

from typing import Any

from sfsim.bots.board.grandmaster import USUAL_ROLLOUTS
from sfsim.bots.board.grandmaster.thinking import Grandmaster, Search, best_first, usual_rollouts
from sfsim.bots.board.network.chooser import CHOOSER as MASTER
from sfsim.bots.board.network.records import ONE, Memory
from sfsim.bots.board.planning.precompute import precompute
from sfsim.bots.board.strategist import POLICY as STRATEGIST
from sfsim.bots.chooser import Chooser
from sfsim.bots.spec import Bot
from sfsim.editions.keys import check_whole
from sfsim.editions.model import Edition
from sfsim.engine.board.state import Board
from sfsim.engine.streams import draw_seed

_ROLLOUTS = 130  # for two players on San Francisco
_MOST_OPTIONS = 6
_OUT_OF_THE_RUNNING = ONE // 8  # behind the network's best move


class _Grandmaster(Chooser):
    memory = Memory

    def prepare(self, bot: Bot, edition: Edition, rules: Board) -> Grandmaster:
        prepared = Grandmaster()
        prepared.master = MASTER.prepare(bot, edition, rules)
        reader = Bot(STRATEGIST.name, STRATEGIST.name, STRATEGIST.default_weights)
        prepared.reader = precompute(reader, edition, rules)
        prepared.rollouts = check_whole("rollouts", bot.weights["rollouts"], USUAL_ROLLOUTS, 10**6)
        return prepared

    def decide(self, parameters: Grandmaster, memory: Memory, *view: Any) -> int:
        """`master`'s move, unless another of its best few does better in rollouts."""
        public, own, seat, _ = view
        default_move: int = MASTER.decide(parameters.master, memory, *view)
        options = best_first(memory.weighed.raw[: memory.weighed_count])[:_MOST_OPTIONS]
        options = options[options["worth"] > memory.best.worth - _OUT_OF_THE_RUNNING]
        rollouts = parameters.rollouts
        if rollouts == USUAL_ROLLOUTS:
            rollouts = usual_rollouts(parameters.reader.board, _ROLLOUTS)
        if len(options) < 2 or not rollouts:
            return default_move
        search = Search(parameters, public, own, draw_seed(seat.stream))
        finish, is_better = search.race(options, rollouts)
        return int(options["move"][finish.challenger]) if is_better else default_move


CHOOSER = _Grandmaster()
