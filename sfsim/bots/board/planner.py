"""`planner`: build the planned network as soon as the cards allow, then take more tickets."""

from sfsim.bots.board.gains import lane_gain, richest_lane
from sfsim.bots.board.layout import NEVER
from sfsim.bots.board.outlook import judge_time_and_tokens
from sfsim.bots.board.paying import claim_move, reserve_cards, spare_cards
from sfsim.bots.board.plan import replan
from sfsim.engine.bits import WORD, lowest_bit
from sfsim.engine.board.layout import CARD_KINDS, DRAWING, NONE, WILD
from sfsim.engine.board.legal import claimable_lanes, may_draw_blind, may_draw_cards, takeable_slots
from sfsim.engine.board.moves import DRAW_DECK, DRAW_ROW, DRAW_TICKETS, PASS, move_of
from sfsim.engine.jit import Record, inline_kernel, kernel
from sfsim.engine.vectors import by_card, largest, where

# Both in lanes of the board's mean length.
ROOM_FOR_TICKETS = 4.0  # the cars that every seat must still have
WORTHWHILE_LANE = 2.0  # the least gain for a lane off the plan, until cars run low

_ABOVE_ALL = 500


@inline_kernel
def choose_turn(brief: Record, table: Record, own: Record, mind: Record) -> int:
    if mind.notes.stale:
        replan(brief, table, own, mind, 0)
    if table.phase != DRAWING:
        if mind.notes.plan_size and not table.last_turn:
            lane = _best_planned_lane(brief, table, own, mind)
            if lane != NONE:
                return claim_move(brief, table, own, mind, lane)
        if mind.notes.plan_size == 0 or table.last_turn or not may_draw_cards(brief.board, table):
            move = _move_off_plan(brief, table, own, mind)
            if move != NONE:
                return move
        reserve_cards(brief, own, mind)
    return _choose_card(brief, table, own, mind)


@kernel
def _move_off_plan(brief: Record, table: Record, own: Record, mind: Record) -> int:
    """More tickets, or the richest lane. NONE means that it is better to draw cards."""
    board, player = brief.board, table.players[own.seat]
    if mind.notes.plan_size == 0 and not table.last_turn and _time_for_tickets(brief, table):
        return DRAW_TICKETS
    judge_time_and_tokens(brief, table, own, mind)
    lane, gain = richest_lane(brief, table, own, mind)
    may_draw = may_draw_cards(board, table)
    can_wait = (
        may_draw
        and mind.outlook.turns_left > 2.5
        and player.cars > board.end_at_cars + brief.mean_length
        and player.hand_size < player.cars + brief.mean_length
    )
    if lane != NONE and (not can_wait or gain >= WORTHWHILE_LANE * brief.mean_length):
        return claim_move(brief, table, own, mind, lane)
    if may_draw:
        return NONE
    return DRAW_TICKETS if table.tickets_left else PASS


@inline_kernel
def _best_planned_lane(brief: Record, table: Record, own: Record, mind: Record) -> int:
    best, best_gain = NONE, NEVER
    for word in range(brief.board.lane_words):
        if mind.notes.plan_lanes[word] == 0:
            continue
        lanes = mind.notes.plan_lanes[word] & claimable_lanes(brief.board, table, own, word)
        while lanes:
            number = word * WORD + lowest_bit(lanes)
            lanes &= lanes - 1
            lane = brief.board.lanes[number]
            gain = lane_gain(brief, table, own.seat, mind, number)
            gain -= 0.5 * max(0, lane.length - own.hand[lane.colour])  # spare the wilds
            best, best_gain = number if gain > best_gain else best, max(gain, best_gain)
    return best


@inline_kernel
def _time_for_tickets(brief: Record, table: Record) -> bool:
    fewest = brief.board.cars
    for seat in range(brief.board.players):
        fewest = min(fewest, table.players[seat].cars)
    room = max(ROOM_FOR_TICKETS * brief.mean_length, brief.mean_ticket * brief.board.drawn_keep)
    return table.tickets_left > 0 and fewest > room


@inline_kernel
def _choose_card(brief: Record, table: Record, own: Record, mind: Record) -> int:
    """The row card that the plan lacks most, or with no plan has most of; else a blind one."""
    board, slots = brief.board, takeable_slots(brief.board, table)
    cards = by_card(board.numbers)
    piles = (cards < WILD) * by_card(own.hand)
    wants = max(0 - spare_cards(own, mind.notes), 0) if mind.notes.plan_size else piles
    wants += (cards == WILD) * (_ABOVE_ALL * (board.face_up_wild_counts == 1))
    rank = largest(where((by_card(table.row_slots) & slots) > 0, wants * CARD_KINDS + cards, NONE))
    if rank < CARD_KINDS and may_draw_blind(board, table):
        return DRAW_DECK
    return move_of(DRAW_ROW, lowest_bit(table.row_slots[rank & (CARD_KINDS - 1)]))
