"""The `strategist`: score the best claim, a card turn and a ticket turn, and take the highest.

`expert` and the styles are this one policy with different weights.
"""

from sfsim.bots.board.drawing import best_card
from sfsim.bots.board.gains import richest_claim
from sfsim.bots.board.keeping import expected_ticket_gain
from sfsim.bots.board.lane_worth import blocking_worth, lane_worth, value_tokens
from sfsim.bots.board.outlook import clamp, judge_time_and_tokens, turns_to_spend_cars
from sfsim.bots.board.paying import cheapest_payment, claim_move, largest_pile, reserve_cards
from sfsim.bots.board.plan import replan
from sfsim.editions.limits import MAX_LENGTH
from sfsim.engine.bits import WORD, has_bit, lowest_bit
from sfsim.engine.board.layout import DRAWING, GREY, NONE, WILD
from sfsim.engine.board.legal import claimable_lanes
from sfsim.engine.board.moves import DRAW_TICKETS, PASS
from sfsim.engine.jit import Record, inline_kernel, kernel

NEVER = -1e18
CLEAR_LEAD = 2.0  # in mean tickets
LONGEST_PLAN_FOR_TICKETS = 4  # with more links to build, a ticket turn is not even weighed


@kernel
def choose_turn(brief: Record, table: Record, own: Record, mind: Record) -> int:
    notes = mind.notes
    reserve_cards(brief, table, own, mind)
    if table.phase == DRAWING and notes.scanned_turn == table.turn:
        return best_card(brief, table, own, mind)[0]
    notes.scanned_turn = table.turn
    _judge_game(brief, table, own, mind)
    lane, claim_score = _scan_lanes(brief, table, own, mind)
    move, card_worth = best_card(brief, table, own, mind)
    if table.phase == DRAWING:
        return move
    score = NEVER
    if move != NONE:
        score = 0.0 if table.last_turn else _draw_score(brief, table, own, mind, card_worth)
    if table.last_turn:
        claim, claim_score = richest_claim(brief, table, own, mind)
        if claim != NONE:
            move, score = claim, claim_score
    elif lane != NONE and claim_score > score:
        move, score = claim_move(brief, table, own, mind, lane), claim_score
    if move == NONE:
        move = richest_claim(brief, table, own, mind)[0]
    if table.tickets_left and (move == NONE or _tickets_beat(brief, table, own, mind, score)):
        return DRAW_TICKETS
    return PASS if move == NONE else move


@inline_kernel
def _judge_game(brief: Record, table: Record, own: Record, mind: Record) -> None:
    judge_time_and_tokens(brief, table, own, mind)
    weights, notes, outlook = brief.weights, mind.notes, mind.outlook
    player = table.players[own.seat]
    turns = notes.plan_size + notes.missing_cards * weights.effort_draws * brief.turns_per_card
    spare_turns = outlook.turns_left - turns - weights.effort_margin
    outlook.hurry = clamp(1 - spare_turns / weights.effort_doubt, 0, 1) * (notes.plan_size > 0)
    own_turns = turns_to_spend_cars(brief, player) + 1
    whole_game = brief.board.cars * (brief.turns_per_claimed_car + brief.turns_per_card)
    outlook.game_left = min(outlook.turns_left, own_turns) / whole_game
    outlook.lead = _lead(brief, table, own, mind)
    outlook.side_car = weights.side_car + weights.tempo_lead * outlook.lead
    outlook.side_car += weights.side_scarce_car * min(outlook.turns_left / own_turns, 1.5)
    value_tokens(brief, table, own.seat, mind)


@inline_kernel
def _lead(brief: Record, table: Record, own: Record, mind: Record) -> float:
    board = brief.board
    mine, best_rival = 0.0, NEVER
    for seat in range(board.players):
        player = table.players[seat]
        points = player.route_points + board.souvenir_points[player.souvenirs]
        points += board.seat_points[seat]
        if seat == own.seat:
            mine = points
        else:
            guess = brief.weights.rival_tickets * brief.mean_ticket * player.ticket_count
            best_rival = max(best_rival, points + guess)
    for index in range(mind.notes.tickets_seen):
        mine += board.tickets[mind.tickets[index]].points
    mine -= mind.notes.abandoned_stake
    return clamp((mine - best_rival) / (CLEAR_LEAD * brief.mean_ticket + 1), -1, 1)


@inline_kernel
def _scan_lanes(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The best lane to claim now, with its score. Lanes out of reach leave a wish for cards."""
    board, notes, player = brief.board, mind.notes, table.players[own.seat]
    for colour in range(board.colours):
        mind.outlook.wish[colour] = 0.0
    pile = largest_pile(brief, notes)
    spare_cars = max(0, player.cars - notes.plan_cars)
    best, best_score = NONE, NEVER
    for word in range(board.lane_words):
        lanes = notes.plan_lanes[word] | board.no_longer_than[min(spare_cars, MAX_LENGTH), word]
        lanes &= player.open_lanes[word]
        claimable = claimable_lanes(board, table, own, word)
        while lanes:
            bit = lowest_bit(lanes)
            lanes &= lanes - 1
            number = word * WORD + bit
            worth = lane_worth(brief, table, own.seat, mind, number)
            _wish_for(brief, own, mind, number, pile, worth)
            if (claimable >> bit) & 1:
                score = worth - cheapest_payment(brief, own, mind, number)[1]
                score += blocking_worth(brief, table, own.seat, number)
                if player.cars - board.lanes[number].length <= board.end_at_cars:
                    score += _ending_worth(brief, table, own, mind, number)
                if score > best_score:
                    best, best_score = number, score
    return best, best_score


@inline_kernel
def _wish_for(
    brief: Record, own: Record, mind: Record, number: int, pile: int, worth: float
) -> None:
    lane, weights, notes, outlook = (
        brief.board.lanes[number],
        brief.weights,
        mind.notes,
        mind.outlook,
    )
    colour = pile if lane.colour == GREY else lane.colour
    usable = own.hand[colour] if has_bit(notes.plan_lanes, number) else notes.free[colour]
    lacking = lane.length - lane.ferries - usable
    missing = (
        lacking + lane.ferries - min(lane.length, int(weights.wish_wilds * notes.free[WILD] + 0.5))
    )
    pull = (worth + weights.wish_floor) * brief.decay[max(0, missing)]
    in_time = missing * brief.turns_per_card < outlook.turns_left
    if (lacking > 0) & in_time & (pull > outlook.wish[colour]):
        outlook.wish[colour] = pull
        outlook.wish_until[colour] = own.hand[colour] + lacking


@kernel
def _ending_worth(brief: Record, table: Record, own: Record, mind: Record, number: int) -> float:
    """The worth of setting off the last round with this lane."""
    board, weights, notes = brief.board, brief.weights, mind.notes
    player, length = table.players[own.seat], board.lanes[number].length
    worth = weights.end_game + weights.end_lead * mind.outlook.lead
    for seat in range(board.players):
        unspent = min(table.players[seat].hand_size, table.players[seat].cars)
        worth += weights.end_rival_cards * unspent * (seat != own.seat) / (board.players - 1)
    worth += weights.end_follow_up * (min(player.cars, player.hand_size) - length)
    links_left = notes.plan_size - has_bit(notes.plan_lanes, number)
    if links_left > 1 or (links_left == 1 and notes.missing_cards > 0):
        stake = 0
        for index in range(notes.plan_size):
            if mind.plan[index].link != board.lanes[number].link:
                stake = max(stake, mind.plan[index].stake)
        worth += weights.end_unfinished * stake / 2
    return worth


@inline_kernel
def _draw_score(brief: Record, table: Record, own: Record, mind: Record, card: float) -> float:
    weights, player, turns_left = brief.weights, table.players[own.seat], mind.outlook.turns_left
    usable = min(player.cars, (turns_left - 1) * brief.mean_length)
    score = weights.draw + weights.draw_best * card
    score += weights.draw_hand * player.hand_size * brief.turns_per_claimed_car
    score += weights.draw_surplus * max(0.0, player.hand_size - usable)
    score += weights.draw_missing * min(mind.notes.missing_cards, 2 * brief.mean_length)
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
    # Old distances flatter the tickets, so they are measured again before the turn is spent.
    while bias + scale * expected_ticket_gain(brief, table, own, mind) > score:
        if notes.planned_at_claim == table.claim_count:
            return True
        replan(brief, table, own, mind, 1)
    return False
