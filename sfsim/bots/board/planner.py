"""`planner`: build the planned network as soon as the cards allow, then take more tickets."""

from sfsim.bots.board.gains import lane_gain, richest_claim
from sfsim.bots.board.outlook import judge_time_and_tokens
from sfsim.bots.board.paying import claim_move, reserve_cards
from sfsim.engine.bits import WORD, lowest_bit
from sfsim.engine.board.layout import DRAWING, NONE, WILD
from sfsim.engine.board.legal import claimable_lanes, may_draw_blind, takeable_slots
from sfsim.engine.board.moves import DRAW_DECK, DRAW_ROW, DRAW_TICKETS, PASS, move_of
from sfsim.engine.jit import Record, inline_kernel, kernel

# Both in lanes of the board's mean length.
ROOM_FOR_TICKETS = 4.0  # the cars that every seat must still have
WORTHWHILE_LANE = 2.0  # the least gain for a lane off the plan, until cars run low


@kernel
def choose_turn(brief: Record, table: Record, own: Record, mind: Record) -> int:
    board, notes = brief.board, mind.notes
    reserve_cards(brief, table, own, mind)
    if table.phase == DRAWING:
        return _choose_card(brief, table, own, mind)
    if not table.last_turn:
        lane = _best_planned_lane(brief, table, own, mind)
        if lane != NONE:
            return claim_move(brief, table, own, mind, lane)
        if notes.plan_size == 0 and _time_for_tickets(brief, table):
            return DRAW_TICKETS
    card = _choose_card(brief, table, own, mind)
    if card != NONE and notes.plan_size > 0 and not table.last_turn:
        return card
    judge_time_and_tokens(brief, table, own, mind)
    claim, gain = richest_claim(brief, table, own, mind)
    player = table.players[own.seat]
    can_wait = (
        card != NONE
        and mind.outlook.turns_left > 2.5
        and player.cars > board.end_at_cars + brief.mean_length
        and player.hand_size < player.cars + brief.mean_length
    )
    if claim != NONE and (not can_wait or gain >= WORTHWHILE_LANE * brief.mean_length):
        return claim
    if card != NONE:
        return card
    return DRAW_TICKETS if table.tickets_left else PASS


@inline_kernel
def _best_planned_lane(brief: Record, table: Record, own: Record, mind: Record) -> int:
    best, best_gain = NONE, 0.0
    for word in range(brief.board.lane_words):
        if mind.notes.plan_lanes[word] == 0:
            continue
        lanes = mind.notes.plan_lanes[word] & claimable_lanes(brief.board, table, own, word)
        while lanes:
            number = word * WORD + lowest_bit(lanes)
            lanes &= lanes - 1
            lane = brief.board.lanes[number]
            gain = lane_gain(brief, table, own.seat, mind, lane)
            gain -= 0.5 * max(0, lane.length - own.hand[lane.colour])  # spare the wilds
            if best == NONE or gain > best_gain:
                best, best_gain = number, gain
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
    """The row card that the plan lacks most, else a blind one. NONE if no card may be drawn."""
    notes, slots = mind.notes, takeable_slots(brief.board, table)
    best, best_want = (DRAW_DECK, 0) if may_draw_blind(brief.board, table) else (NONE, -1)
    wild_is_cheap = brief.board.face_up_wild_counts == 1
    for slot in range(brief.board.row_size):
        card = max(table.row[slot], 0)
        want = notes.short[card] if notes.plan_size else own.hand[card] * (card != WILD)
        want += 100 * (wild_is_cheap & (card == WILD))
        if (want > best_want) & ((slots >> slot) & 1):
            best, best_want = move_of(DRAW_ROW, slot), want
    return best
