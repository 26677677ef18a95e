"""The network bot's decisions."""

from sfsim.bots.board.footprints import Footprints
from sfsim.bots.board.network.file import read_network
from sfsim.bots.board.network.layout import Layout
from sfsim.bots.board.network.moves import choose_move
from sfsim.bots.board.network.quantising import quantise
from sfsim.bots.board.network.records import Memory, NetworkBot
from sfsim.bots.chooser import Chooser, Seat
from sfsim.bots.spec import Bot
from sfsim.compiled.decorators import entry_point
from sfsim.editions.model import Edition
from sfsim.engine.board.state import Board, Private, Public


@entry_point("master")
def _choose(
    bot: NetworkBot,
    memory: Memory,
    public: Public,
    own: Private,
    seat: Seat,
    footprints: Footprints,
) -> int:
    return choose_move(
        bot.setting, bot.layers, memory, public, own, footprints, seat.stream, bot.most_lanes
    )


class _Network(Chooser):
    choose = _choose
    memory = Memory

    def prepare(self, bot: Bot, edition: Edition, rules: Board) -> NetworkBot:
        assert bot.network is not None
        network, layout = read_network(bot.network, bot.name), Layout(edition)
        prepared = NetworkBot()
        prepared.most_lanes = int(bot.weights["lanes"])
        prepared.setting = layout.setting(rules)
        weights = network.weights_for(layout.rows)
        prepared.layers = quantise(weights, layout.count_rows, network.margin_weight)
        return prepared


CHOOSER = _Network()
