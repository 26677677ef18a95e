"""The `strategist`: score the best claim, a card turn and a ticket turn, and take the highest.

`expert` and the styles are this one policy with different weights.
"""

from sfsim.bots.board.appraisal import appraise
from sfsim.bots.board.claiming import best_claim
from sfsim.bots.board.drawing import best_card
from sfsim.bots.board.gains import richest_lane
from sfsim.bots.board.keeping import expected_ticket_gain
from sfsim.bots.board.lane_worth import value_lanes
from sfsim.bots.board.layout import NEVER
from sfsim.bots.board.outlook import clamp, judge_time_and_tokens
from sfsim.bots.board.paying import claim_move, reserve_cards
from sfsim.bots.board.plan import file_tickets, replan
from sfsim.engine.board.layout import DRAWING, NONE
from sfsim.engine.board.moves import DRAW_TICKETS, PASS
from sfsim.engine.jit import Record, inline_kernel, kernel

# A ticket turn is not even weighed with more links to build, or if it could only be the best move
# by gaining more than this share of its tickets' face value.
LONGEST_PLAN_FOR_TICKETS = 4
HIGHEST_TICKET_YIELD = 0.8


@kernel
def choose_turn(brief: Record, table: Record, own: Record, mind: Record) -> int:
    if table.phase == DRAWING and mind.notes.judged_turn == table.turn:
        return best_card(brief, table, own, mind)[0]
    _prepare(brief, table, own, mind)
    move, card_worth = best_card(brief, table, own, mind)
    if table.phase == DRAWING:
        return move
    lane, score, claim_score = NONE, NEVER, NEVER
    if move != NONE:
        score = 0.0 if table.last_turn else _draw_score(brief, table, own, mind, card_worth)
    if not table.last_turn:
        lane, claim_score = best_claim(brief, table, own, mind)
    if table.last_turn or (lane == NONE and move == NONE):
        lane, claim_score = richest_lane(brief, table, own, mind)
    claims = lane != NONE and claim_score > score
    is_stuck = move == NONE and not claims
    score = max(score, claim_score)
    if table.tickets_left and (is_stuck or _tickets_beat(brief, table, own, mind, score)):
        return DRAW_TICKETS
    if claims:
        return claim_move(brief, table, own, mind, lane)
    return PASS if is_stuck else move


@inline_kernel
def _prepare(brief: Record, table: Record, own: Record, mind: Record) -> None:
    notes = mind.notes
    if notes.stale or notes.judged_turn == 0:  # stacks have been placed since the opening plan
        replan(brief, table, own, mind, notes.judged_turn == 0)
    notes.judged_turn = table.turn
    file_tickets(brief.board, table.players[own.seat], own, mind)
    judge_time_and_tokens(brief, table, own, mind)
    if not table.last_turn:
        reserve_cards(brief, own, mind)
        appraise(brief, table, own, mind)
        value_lanes(brief, table, own, mind)


@inline_kernel
def _draw_score(brief: Record, table: Record, own: Record, mind: Record, card: float) -> float:
    weights, player, turns_left = brief.weights, table.players[own.seat], mind.outlook.turns_left
    usable = min(player.cars, (turns_left - 1) * brief.mean_length)
    score = weights.draw + weights.draw_best * card
    score += weights.draw_hand * player.hand_size * brief.turns_per_claimed_car
    score += weights.draw_surplus * max(0.0, player.hand_size - usable)
    score += weights.draw_missing * min(mind.outlook.missing_cards, 2 * brief.mean_length)
    score += weights.draw_lead * mind.outlook.lead
    score += weights.draw_dry * (table.deck_size + table.discard_size < brief.board.cards_per_turn)
    return score + weights.draw_late * clamp(2 - turns_left / 2, 0, 1)


@inline_kernel
def _tickets_beat(brief: Record, table: Record, own: Record, mind: Record, score: float) -> bool:
    weights, notes, outlook = brief.weights, mind.notes, mind.outlook
    if notes.plan_size > LONGEST_PLAN_FOR_TICKETS:
        return False
    bias, scale = 0.0, 1.0
    if not table.last_turn:
        bias = weights.tickets + weights.tickets_plan * notes.plan_size
        bias += weights.tickets_clock * outlook.game_left + weights.tickets_lead * outlook.lead
        scale = weights.tickets_gain
    face_value = brief.board.drawn_tickets * brief.mean_ticket
    if bias + scale * HIGHEST_TICKET_YIELD * face_value <= score:
        return False
    # Old distances and old estimates flatter the tickets, so they can only rule a turn out.
    if notes.gain_cars != table.players[own.seat].cars or table.last_turn:
        notes.gain_cars = table.players[own.seat].cars
        outlook.ticket_gain = expected_ticket_gain(brief, table, own, mind)
    if bias + scale * outlook.ticket_gain <= score:
        return False
    replan(brief, table, own, mind, 1)
    outlook.ticket_gain = expected_ticket_gain(brief, table, own, mind)
    return bias + scale * outlook.ticket_gain > score
