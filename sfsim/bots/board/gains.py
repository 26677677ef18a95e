"""What a lane brings beyond its route points: bonuses, and on the last turn tickets too."""

from sfsim.bots.board.layout import NEVER
from sfsim.bots.board.prices import district_share
from sfsim.engine.bits import WORD, has_bit, lowest_bit
from sfsim.engine.board.layout import NONE
from sfsim.engine.board.legal import claimable_lanes, offers_token
from sfsim.engine.jit import Record, inline_kernel, kernel


@inline_kernel
def _bonus_worth(brief: Record, table: Record, seat: int, number: int) -> float:
    board, lane, worth = brief.board, brief.board.lanes[number], 0.0
    if board.longest_path_bonus:
        extends = has_bit(table.players[seat].trail_lanes, number)
        worth += brief.weights.bonus_path * board.longest_path_bonus * lane.length * extends
    if board.has_place_bonuses:
        worth += brief.weights.bonus_place * _place_progress(board, table, seat, lane)
    return worth


@inline_kernel
def note_lane_bonuses(brief: Record, table: Record, seat: int, mind: Record) -> None:
    """Keep `lane_bonus` up to date. Only the seat's own claims change it."""
    board, cars = brief.board, table.players[seat].cars
    if (board.longest_path_bonus or board.has_place_bonuses) and mind.notes.bonus_cars != cars:
        mind.notes.bonus_cars = cars
        for number in range(board.lane_count):
            mind.lane_bonus[number] = _bonus_worth(brief, table, seat, number)


@kernel
def _place_progress(board: Record, table: Record, seat: int, lane: Record) -> float:
    network, points = table.players[seat].network, 0.0
    for here, there in ((lane.start, lane.end), (lane.end, lane.start)):
        is_new = (table.visitors[here] >> seat) & 1 == 0
        points += is_new * board.attraction_points[here]
        if board.district_points[here] == 0:
            continue
        joined, gained, twin = 1, 0, False
        fellow = board.district_next[here]
        while fellow != here:
            joined += network[fellow] == network[here]
            gained += network[fellow] == network[there] != network[here]
            twin |= fellow == there
            fellow = board.district_next[fellow]
        # The share of a district counted grows with the square of its locations joined.
        before = max(joined, gained) ** 2 * (gained > 0 or not is_new)
        growth = max(0, (joined + gained) ** 2 - before) * (gained > 0 or is_new)
        points += district_share(board, here) * growth / (1 + twin)
    return points


@inline_kernel
def lane_gain(brief: Record, table: Record, seat: int, mind: Record, number: int) -> float:
    lane = brief.board.lanes[number]
    has_token = offers_token(table, seat, lane.start) | offers_token(table, seat, lane.end)
    worth = lane.points + has_token * mind.outlook.token_worth
    return worth + _bonus_worth(brief, table, seat, number)


@kernel
def richest_lane(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The lane that adds most to the score, tickets that it completes included, or NONE."""
    board, player = brief.board, table.players[own.seat]
    best, best_gain = NONE, NEVER
    has_open_tickets = mind.notes.plan_size + mind.notes.abandoned_stake > 0
    for word in range(board.lane_words):
        lanes = claimable_lanes(board, table, own, word)
        while lanes:
            number = word * WORD + lowest_bit(lanes)
            lanes &= lanes - 1
            gain = lane_gain(brief, table, own.seat, mind, number)
            if has_open_tickets:
                gain += _completed_stake(board, player, own, board.lanes[number])
            best, best_gain = number if gain > best_gain else best, max(gain, best_gain)
    return best, best_gain


@inline_kernel
def _completed_stake(board: Record, player: Record, own: Record, lane: Record) -> int:
    stake, near, far = 0, player.network[lane.start], player.network[lane.end]
    for index in range(player.ticket_count):
        ticket = board.tickets[own.tickets[index]]
        one, other = player.network[ticket.start], player.network[ticket.end]
        completes = ((one == near) & (other == far)) | ((one == far) & (other == near))
        stake += (completes & (near != far)) * (ticket.points + ticket.penalty)
    return stake
