"""The `random` bot's decisions."""

from sfsim.bots.chooser import Chooser, NoMemory, Seat
from sfsim.bots.spec import Bot
from sfsim.compiled.bits import count_bits, nth_bit
from sfsim.compiled.decorators import entry_point
from sfsim.editions.model import Edition
from sfsim.engine.cards.moves import COUNT_ONLY, PASS, Move, plain_move, scan_moves
from sfsim.engine.cards.state import Private, Public, Setup
from sfsim.engine.streams import random_below


@entry_point("The Card Game's random bot")
def _choose(setup: Setup, memory: NoMemory, public: Public, own: Private, seat: Seat) -> Move:
    kinds, stream = 0, seat.stream
    for kind in range(PASS):
        if scan_moves(setup, public, own, kind, COUNT_ONLY)[0] > 0:
            kinds |= 1 << kind
    if kinds == 0:
        return plain_move(PASS, 0)
    kind = nth_bit(kinds, random_below(stream, count_bits(kinds)))
    count = scan_moves(setup, public, own, kind, COUNT_ONLY)[0]
    return scan_moves(setup, public, own, kind, random_below(stream, count))[1]


class _Random(Chooser):
    choose = _choose

    def prepare(self, bot: Bot, edition: Edition, rules: Setup) -> Setup:
        return rules


CHOOSER = _Random()
