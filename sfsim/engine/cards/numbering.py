"""A number for every move that the rules could ever allow, and masks over those numbers."""

from itertools import product

import numpy as np

from sfsim.compiled.bits import as_int64
from sfsim.compiled.decorators import inline_kernel
from sfsim.compiled.records import Array, Int16s, Int64s, Record, sized
from sfsim.editions import limits
from sfsim.engine.cards import moves
from sfsim.engine.cards.moves import Move
from sfsim.engine.cards.state import Private, Public, Setup
from sfsim.engine.cards.tallies import count_of, first_colour, total

_COLOURS = limits.MAX_CARD_COLOURS


class Numbering(Record):
    first_of_kind: Int64s = sized(moves.PASS + 1)
    wild_choices: int  # of a suit
    # In base 3, each colour of a trio is absent, a card or a locomotive.
    place_of_trio: Int16s = sized(3**_COLOURS)


def number_moves(setup: Setup) -> tuple[Numbering, Array]:
    """The numbering, and a row for each number with the fields of its move."""
    numbering, listed = Numbering(), list[tuple[int, ...]]()
    numbering.wild_choices = setup.wild_cards + 1
    suits = product(
        range(setup.colours), range(1, setup.cards_per_colour + 1), range(numbering.wild_choices)
    )
    offer = max(setup.opening_tickets, setup.drawn_tickets)
    by_kind = {
        moves.PASS: [(0, 0, 0)],
        moves.DRAW: [(slot, 0, 0) for slot in range(moves.BLIND, setup.row_size)],
        moves.DRAW_TICKETS: [(0, 0, 0)],
        moves.KEEP: [(kept, 0, 0) for kept in range(1 << offer)],
        moves.SUIT: [
            (0, cards << 8 * colour, wilds << 8 * colour) for colour, cards, wilds in suits
        ],
        moves.TRIO: _list_trios(setup, numbering),
    }
    for kind, fields in by_kind.items():
        numbering.first_of_kind[kind] = len(listed)
        listed += [(kind, *rest) for rest in fields]
    return numbering, np.array(listed, np.int64)


def _list_trios(setup: Setup, numbering: Numbering) -> list[tuple[int, int, int]]:
    trios: list[tuple[int, int, int]] = []
    for code, digits in enumerate(product(range(3), repeat=setup.colours)):
        if (
            setup.colours - digits.count(0) == setup.trio_size
            and digits.count(2) <= setup.trio_wilds
        ):
            numbering.place_of_trio[code] = len(trios)
            cards, wilds = (
                sum((d == part) << 8 * c for c, d in enumerate(digits)) for part in (1, 2)
            )
            trios.append((0, cards, wilds))
    return trios


@inline_kernel
def number_of(setup: Setup, numbering: Numbering, move: Move) -> int:
    place = move.choice + (move.kind == moves.DRAW)
    if move.kind == moves.SUIT:
        place = first_colour(move.cards) * setup.cards_per_colour + total(move.cards) - 1
        place = place * numbering.wild_choices + total(move.wilds)
    elif move.kind == moves.TRIO:
        for colour in range(setup.colours):
            place = 3 * place + count_of(move.cards + 2 * move.wilds, colour)
        place = numbering.place_of_trio[place]
    return as_int64(numbering.first_of_kind[move.kind] + place)


@inline_kernel
def mark_legal(
    setup: Setup, numbering: Numbering, public: Public, own: Private, mask: Array
) -> None:
    """Set the places of the legal moves in a mask that is clear."""
    for kind in range(moves.PASS + 1):
        for index in range(moves.scan_moves(setup, public, own, kind, moves.COUNT_ONLY)[0]):
            mask[
                number_of(setup, numbering, moves.scan_moves(setup, public, own, kind, index)[1])
            ] = True
