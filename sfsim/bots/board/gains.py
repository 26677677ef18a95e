"""What a lane brings beyond its route points: bonuses, and on the last turn tickets too."""

from sfsim.bots.board.paying import claim_move
from sfsim.bots.board.prices import district_share
from sfsim.engine.bits import WORD, lowest_bit
from sfsim.engine.board.layout import NONE
from sfsim.engine.board.legal import claimable_lanes, offers_token
from sfsim.engine.jit import Record, inline_kernel, kernel


@inline_kernel
def bonus_worth(brief: Record, table: Record, seat: int, lane: Record) -> float:
    board, worth = brief.board, 0.0
    if board.longest_path_bonus:
        at_start = (table.loose_ends[lane.start] >> seat) & 1
        at_end = (table.loose_ends[lane.end] >> seat) & 1
        share = brief.weights.bonus_path * lane.length * (at_start + at_end)
        worth += share * board.longest_path_bonus
    if board.has_place_bonuses:
        worth += brief.weights.bonus_place * _place_progress(board, table, seat, lane)
    return worth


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
def lane_gain(brief: Record, table: Record, seat: int, mind: Record, lane: Record) -> float:
    has_token = offers_token(table, seat, lane.start) | offers_token(table, seat, lane.end)
    return (
        lane.points + has_token * mind.outlook.token_worth + bonus_worth(brief, table, seat, lane)
    )


@kernel
def richest_claim(brief: Record, table: Record, own: Record, mind: Record) -> tuple[int, float]:
    """The claim that adds most to the score, tickets that it completes included, or NONE."""
    board, network = brief.board, table.players[own.seat].network
    best, best_gain = NONE, 0.0
    for word in range(board.lane_words):
        lanes = claimable_lanes(board, table, own, word)
        while lanes:
            number = word * WORD + lowest_bit(lanes)
            lanes &= lanes - 1
            lane = board.lanes[number]
            gain = lane_gain(brief, table, own.seat, mind, lane)
            near, far = network[lane.start], network[lane.end]
            for index in range(mind.notes.tickets_seen if near != far else 0):
                ticket = board.tickets[mind.tickets[index]]
                one, other = network[ticket.start], network[ticket.end]
                completes = ((one == near) & (other == far)) | ((one == far) & (other == near))
                gain += completes * (ticket.points + ticket.penalty)
            if best == NONE or gain > best_gain:
                best, best_gain = number, gain
    if best == NONE:
        return NONE, 0.0
    return claim_move(brief, table, own, mind, best), best_gain
