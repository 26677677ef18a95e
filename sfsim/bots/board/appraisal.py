"""How the `strategist` judges the game at the start of its turn: haste, lead, tokens, the end."""

from sfsim.bots.board.gains import note_lane_bonuses
from sfsim.bots.board.layout import NEVER
from sfsim.bots.board.outlook import clamp, turns_to_spend_cars
from sfsim.bots.board.paying import missing_cards
from sfsim.bots.board.plan import is_on_plan
from sfsim.engine.bits import count_bits
from sfsim.engine.board.layout import WILD
from sfsim.engine.board.legal import offers_token
from sfsim.engine.jit import Record, inline_kernel, kernel, widen
from sfsim.engine.vectors import load, store

CLEAR_LEAD = 2.0  # in mean tickets
RESERVE_CARS = 3  # kept for a detour while there is a plan


@kernel
def appraise(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """Fill the rest of the outlook, and `lane_bonus`."""
    weights, notes, outlook = brief.weights, mind.notes, mind.outlook
    player, has_plan = table.players[own.seat], notes.plan_size > 0
    outlook.missing_cards = missing_cards(own, notes)
    turns = notes.plan_size + outlook.missing_cards * weights.effort_draws * brief.turns_per_card
    spare_turns = outlook.turns_left - turns - weights.hurry_margin
    outlook.hurry = clamp(1 - spare_turns / weights.hurry_doubt, 0, 1) * has_plan
    own_turns = turns_to_spend_cars(brief, player) + 1
    whole_game = brief.board.cars * (brief.turns_per_claimed_car + brief.turns_per_card)
    outlook.game_left = min(outlook.turns_left, own_turns) / whole_game
    outlook.lead = _lead(brief, table, own, mind)
    outlook.plan_lane = weights.plan_lane + weights.plan_hurry * outlook.hurry
    outlook.side_lane = weights.side_lane + weights.side_hurry * outlook.hurry
    outlook.side_lane += weights.side_early * outlook.game_left
    outlook.side_car = weights.side_car + weights.tempo_lead * outlook.lead
    outlook.side_car += weights.side_scarce_car * min(outlook.turns_left / own_turns, 1.5)
    outlook.side_near = weights.side_extends * outlook.game_left
    outlook.idle_cars = max(0, player.cars - (notes.plan_cars + RESERVE_CARS) * has_plan)
    outlook.cards_in_time = (outlook.turns_left - weights.wish_margin) / brief.turns_per_card
    outlook.wish_wilds = weights.wish_wilds * max(0, own.hand[WILD] - notes.needs[WILD])
    outlook.wild_cost = weights.pay_wild + weights.pay_wild_early * outlook.game_left
    outlook.wild_cost += weights.pay_wild_held * own.hand[WILD]
    outlook.ending_length = player.cars - brief.board.end_at_cars
    if outlook.ending_length <= player.hand_size:
        _value_ending(brief, table, own, mind)
    _value_tokens(brief, table, own.seat, mind)
    note_lane_bonuses(brief, table, own.seat, mind)


@inline_kernel
def _lead(brief: Record, table: Record, own: Record, mind: Record) -> float:
    board, weights = brief.board, brief.weights
    mine, best_rival = 0.0, NEVER
    for seat in range(board.players):
        player = table.players[seat]
        points = player.route_points + board.souvenir_points[player.souvenirs]
        points += board.seat_points[seat] + weights.lead_cards * min(player.hand_size, player.cars)
        points += weights.lead_cars * player.cars
        guess = weights.rival_tickets * brief.mean_ticket * player.ticket_count
        mine += points * (seat == own.seat)
        best_rival = max(best_rival, points + guess + NEVER * (seat == own.seat))
    mine += mind.notes.ticket_points - mind.notes.abandoned_stake
    return clamp((mine - best_rival) / (CLEAR_LEAD * brief.mean_ticket + 1), -1, 1)


@inline_kernel
def _value_ending(brief: Record, table: Record, own: Record, mind: Record) -> None:
    """The worth of setting off the last round, with a lane on the plan and with one off it."""
    board, weights, notes, outlook = brief.board, brief.weights, mind.notes, mind.outlook
    player = table.players[own.seat]
    unspent = 0
    for seat in range(board.players):
        rival = table.players[seat]
        unspent += min(rival.hand_size, rival.cars) * (seat != own.seat)
    worth = weights.end_game + weights.end_lead * outlook.lead
    worth += weights.end_rival_cards * unspent / (board.players - 1)
    worth += weights.end_follow_up * min(player.cars, player.hand_size)
    # One turn remains after this one, for one more link.
    stranded = weights.end_unfinished * notes.plan_stake / 2
    turns_needed = notes.plan_size + (outlook.missing_cards > 0)
    outlook.side_ending = worth + stranded * (turns_needed > 1)
    outlook.planned_ending = worth + stranded * (turns_needed > 2)


@inline_kernel
def _value_tokens(brief: Record, table: Record, seat: int, mind: Record) -> None:
    board, weights, outlook = brief.board, brief.weights, mind.outlook
    rivals, rival_gain = board.players - 1, 0
    for rival in range(board.players):
        held = table.players[rival].souvenirs
        step = board.souvenir_points[held + 2] - board.souvenir_points[held]
        rival_gain += (rival != seat) * step
    worth = outlook.token_worth
    outlook.last_token = weights.token_race * worth + weights.token_denial * rival_gain / (
        2 * rivals
    )
    outlook.planned_token = (weights.token_on_plan - 1) * worth
    offered = last = planned = load(board.lanes_at[0], 0) & 0
    for index in range(table.stack_count):
        location = table.stacks[index]
        lanes = load(board.lanes_at[location], 0) & -widen(offers_token(table, seat, location))
        is_last = (table.tokens[location] == 1) & (count_bits(table.collectors[location]) < rivals)
        offered, last = offered | lanes, last | (lanes & -widen(is_last))
        if mind.notes.plan_size:
            planned = planned | (lanes & -widen(is_on_plan(board, mind.notes, location)))
    store(outlook.token_lanes, 0, offered)
    store(outlook.last_token_lanes, 0, last)
    store(outlook.planned_token_lanes, 0, planned)
