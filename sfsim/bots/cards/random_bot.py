"""`random`: a kind of action among the legal kinds, then a move of that kind, each uniformly."""

from sfsim.engine.bits import count_bits, nth_bit
from sfsim.engine.cards.moves import COUNT_ONLY, PASS, Move, plain_move, scan_moves
from sfsim.engine.jit import Record, kernel
from sfsim.engine.streams import random_below


@kernel
def choose_randomly(setup: Record, public: Record, own: Record, stream: Record) -> Move:
    kinds = 0
    for kind in range(PASS):
        if scan_moves(setup, public, own, kind, COUNT_ONLY)[0] > 0:
            kinds |= 1 << kind
    if kinds == 0:
        return plain_move(PASS, 0)
    kind = nth_bit(kinds, random_below(stream, count_bits(kinds)))
    count = scan_moves(setup, public, own, kind, COUNT_ONLY)[0]
    return scan_moves(setup, public, own, kind, random_below(stream, count))[1]
