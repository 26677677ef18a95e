"""`random`: every pick is uniform, so any two correct engines give it the same kind of games."""

from sfsim.engine.bits import WORD, count_bits, nth_bit
from sfsim.engine.board.layout import DRAWING, GREY, KEEPING, NONE, OPENING, PLACING
from sfsim.engine.board.legal import (
    claimable_lanes,
    fewest_to_keep,
    fewest_wilds,
    may_draw_blind,
    may_draw_cards,
    offers_token,
    takeable_slots,
)
from sfsim.engine.board.moves import (
    CLAIM,
    DRAW_DECK,
    DRAW_ROW,
    DRAW_TICKETS,
    KEEP_TICKETS,
    PASS,
    PLACE_STACK,
    claim_of,
    move_of,
)
from sfsim.engine.board.setup import random_free_location
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.streams import random_below


@kernel
def _pick_bit(stream: Record, bits: int) -> int:
    return nth_bit(bits, random_below(stream, count_bits(bits)))


@kernel
def choose_at_random(board: Record, table: Record, own: Record, stream: Record) -> int:
    if table.phase in (OPENING, KEEPING):
        while True:
            kept = random_below(stream, 1 << own.offer_size)
            if count_bits(kept) >= fewest_to_keep(board, table, own):
                return move_of(KEEP_TICKETS, kept)
    if table.phase == PLACING:
        return move_of(PLACE_STACK, random_free_location(board, table, stream))
    kind, lanes = DRAW_DECK, 0
    if table.phase != DRAWING:
        for word in range(board.lane_words):
            lanes += count_bits(claimable_lanes(board, table, own, word))
        kinds = may_draw_cards(board, table) << DRAW_DECK | (lanes > 0) << CLAIM
        kinds |= (table.tickets_left > 0) << DRAW_TICKETS
        kind = _pick_bit(stream, kinds) if kinds else PASS
    if kind == CLAIM:
        return _random_claim(board, table, own, stream, random_below(stream, lanes))
    if kind == DRAW_DECK:
        source = _pick_bit(stream, takeable_slots(board, table) << 1 | may_draw_blind(board, table))
        return move_of(DRAW_ROW, source - 1) if source else DRAW_DECK
    return kind


@inline_kernel
def _random_claim(board: Record, table: Record, own: Record, stream: Record, skip: int) -> int:
    for word in range(board.lane_words):
        lanes = claimable_lanes(board, table, own, word)
        if skip < count_bits(lanes):
            break
        skip -= count_bits(lanes)
    number = word * WORD + nth_bit(lanes, skip)
    lane = board.lanes[number]
    colours, fewest = 0, lane.length + 1
    for colour in range(board.colours):
        wilds = fewest_wilds(lane, own, colour)
        if (lane.colour == GREY or lane.colour == colour) and wilds <= fewest:
            colours = (colours if wilds == fewest else 0) | 1 << colour
            fewest = wilds
    ends = offers_token(table, own.seat, lane.start) | offers_token(table, own.seat, lane.end) << 1
    souvenir = (lane.end if _pick_bit(stream, ends) else lane.start) if ends else NONE
    return claim_of(number, _pick_bit(stream, colours), fewest, souvenir)
