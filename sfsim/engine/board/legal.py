"""What the seat to move may do. All of it follows from the table and that seat's own holding."""

import numpy as np

from sfsim.editions.limits import MAX_COLOURS, MAX_LANES, MAX_LENGTH
from sfsim.engine.bits import WORD, count_bits, lowest_bit
from sfsim.engine.board.layout import DRAWING, GREY, KEEPING, NONE, OPENING, OVER, PLACING, WILD
from sfsim.engine.board.moves import (
    DRAW_DECK,
    DRAW_ROW,
    DRAW_TICKETS,
    KEEP_TICKETS,
    PASS,
    PLACE_STACK,
    claim_of,
    move_of,
)
from sfsim.engine.jit import Array, Record, entry_point, inline_kernel, kernel

_MAX_MOVES = 2 * MAX_LANES * (MAX_COLOURS * MAX_LENGTH + 1) + 16


@inline_kernel
def hand_has_room(board: Record, table: Record) -> bool:
    return table.players[table.seat].hand_size < board.hand_limit


@inline_kernel
def may_draw_blind(board: Record, table: Record) -> bool:
    return table.deck_size + table.discard_size > 0 and hand_has_room(board, table)


@inline_kernel
def takeable_slots(board: Record, table: Record) -> int:
    """The row slots whose card fits the budget, as bits."""
    slots = ((1 << board.row_size) - 1) ^ table.row_gaps
    slots ^= table.row_slots[WILD] * (table.budget < board.face_up_wild_counts)
    return slots if hand_has_room(board, table) else 0


@inline_kernel
def may_draw_cards(board: Record, table: Record) -> bool:
    return table.budget > 0 and (may_draw_blind(board, table) or takeable_slots(board, table) != 0)


@inline_kernel
def claimable_lanes(board: Record, table: Record, own: Record, word: int) -> int:
    """One word of the set of lanes that this seat may claim and can pay for."""
    player, wilds = table.players[own.seat], own.hand[WILD]
    payable = 0
    for colour in range(board.colours):
        reach = min(own.hand[colour] + wilds, MAX_LENGTH)
        payable |= board.payable_with[colour, reach, word]
    return (
        payable
        & player.open_lanes[word]
        & board.no_longer_than[min(player.cars, MAX_LENGTH), word]
        & board.no_more_ferries_than[min(wilds, MAX_LENGTH), word]
    )


@inline_kernel
def fewest_wilds(lane: Record, own: Record, colour: int) -> int:
    return max(lane.ferries, lane.length - own.hand[colour])


@inline_kernel
def offers_token(table: Record, seat: int, location: int) -> bool:
    return (table.tokens[location] > 0) & ((table.collectors[location] >> seat) & 1 == 0)


@inline_kernel
def fewest_to_keep(board: Record, table: Record, own: Record) -> int:
    return min(board.opening_keep if table.phase == OPENING else board.drawn_keep, own.offer_size)


@inline_kernel
def may_place_at(board: Record, table: Record, location: int) -> bool:
    if board.chance_places:
        return location == table.chance_location
    return table.has_stack[location] == 0


def legal_moves(board: Record, table: Record, own: Record) -> list[int]:
    moves = np.empty(_MAX_MOVES, np.int64)
    return list(moves[: _list_moves(board, table, own, moves)].tolist())


@entry_point
def _list_moves(board: Record, table: Record, own: Record, moves: Array) -> int:
    """Fill `moves` with every legal move, and return how many there are."""
    count = 0
    if table.phase in (OPENING, KEEPING):
        for kept in range(1 << own.offer_size):
            if count_bits(kept) >= fewest_to_keep(board, table, own):
                count = _append(moves, count, move_of(KEEP_TICKETS, kept))
    elif table.phase == PLACING:
        for location in range(board.location_count):
            if may_place_at(board, table, location):
                count = _append(moves, count, move_of(PLACE_STACK, location))
    elif table.phase != OVER:
        count = _list_turn_moves(board, table, own, moves)
    return count


@kernel
def _list_turn_moves(board: Record, table: Record, own: Record, moves: Array) -> int:
    count = 0
    if may_draw_blind(board, table):
        count = _append(moves, count, DRAW_DECK)
    slots = takeable_slots(board, table)
    while slots:
        count = _append(moves, count, move_of(DRAW_ROW, lowest_bit(slots)))
        slots &= slots - 1
    if table.phase == DRAWING:
        return count
    for word in range(board.lane_words):
        lanes = claimable_lanes(board, table, own, word)
        while lanes:
            count = _list_claims(board, table, own, word * WORD + lowest_bit(lanes), moves, count)
            lanes &= lanes - 1
    if table.tickets_left > 0:
        count = _append(moves, count, DRAW_TICKETS)
    return count if count > 0 else _append(moves, count, PASS)


@kernel
def _list_claims(
    board: Record, table: Record, own: Record, number: int, moves: Array, count: int
) -> int:
    lane = board.lanes[number]
    at_start = offers_token(table, own.seat, lane.start)
    at_end = offers_token(table, own.seat, lane.end)
    all_wilds_listed = False
    for colour in range(board.colours):
        if lane.colour != GREY and lane.colour != colour:
            continue
        most = min(own.hand[WILD], lane.length - all_wilds_listed)
        for wilds in range(fewest_wilds(lane, own, colour), most + 1):
            if at_start:
                count = _append(moves, count, claim_of(number, colour, wilds, lane.start))
            if at_end:
                count = _append(moves, count, claim_of(number, colour, wilds, lane.end))
            if not (at_start or at_end):
                count = _append(moves, count, claim_of(number, colour, wilds, NONE))
        all_wilds_listed = True
    return count


@inline_kernel
def _append(moves: Array, count: int, move: int) -> int:
    moves[count] = move
    return count + 1
