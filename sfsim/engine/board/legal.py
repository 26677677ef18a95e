"""What the seat to move may do. All of it follows from what that seat can see."""

from sfsim.compiled.bits import WORD, count_bits, has_bit, lowest_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.records import Array
from sfsim.editions.limits import MAX_COLOURS, MAX_LANES, MAX_LENGTH, MAX_LOCATIONS, MAX_STATIONS
from sfsim.engine.board.moves import (
    DECLINE_TUNNEL,
    DRAW_DECK,
    DRAW_ROW,
    DRAW_TICKETS,
    KEEP_TICKETS,
    PASS,
    PAY_TUNNEL,
    PLACE_STACK,
    claim_of,
    move_of,
    station_of,
)
from sfsim.engine.board.state import (
    DRAWING,
    GREY,
    KEEPING,
    NONE,
    OPENING,
    OVER,
    PLACING,
    TUNNELLING,
    WILD,
    Board,
    Lane,
    Private,
    Public,
)
from sfsim.engine.board.tunnels import cards_for_hits

MAX_CLAIMS_OF_A_LANE = 2 * (MAX_COLOURS * MAX_LENGTH + 1)
MAX_MOVES = MAX_LANES * MAX_CLAIMS_OF_A_LANE + MAX_LOCATIONS * (MAX_COLOURS * MAX_STATIONS + 1) + 16


@inline_kernel
def hand_has_room(board: Board, public: Public) -> bool:
    return public.players[public.seat].hand_size < board.hand_limit


@inline_kernel
def may_draw_blind(board: Board, public: Public) -> bool:
    return public.deck_size + public.discard_size > 0 and hand_has_room(board, public)


@inline_kernel
def takeable_slots(board: Board, public: Public) -> int:
    """The row slots whose card fits the budget, as bits."""
    slots = ((1 << board.row_size) - 1) ^ public.row_gaps
    slots ^= public.row_slots[WILD] * (public.budget < board.face_up_wild_counts)
    return slots if hand_has_room(board, public) else 0


@inline_kernel
def may_draw_cards(board: Board, public: Public) -> bool:
    return public.budget > 0 and (
        may_draw_blind(board, public) or takeable_slots(board, public) != 0
    )


@inline_kernel
def claimable_lanes(board: Board, public: Public, own: Private, word: int) -> int:
    """One word of the set of lanes that this seat may claim and can pay for."""
    player, wilds = public.players[own.seat], own.hand[WILD]
    payable = 0
    if board.max_wilds_per_claim:
        for colour in range(board.colours):
            enough = board.no_more_coloured_than[min(own.hand[colour], MAX_LENGTH), word]
            reach = min(own.hand[colour] + wilds, MAX_LENGTH)
            payable |= board.payable_with[colour, reach, word] & enough
    else:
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
def fewest_wilds(lane: Lane, own: Private, colour: int) -> int:
    return max(lane.ferries, lane.length - own.hand[colour])


@inline_kernel
def most_wilds(board: Board, lane: Lane, own: Private) -> int:
    """How many the seat holds and may spend on one claim. It can exceed the lane's length."""
    return min(lane.ferries + board.wild_limit, own.hand[WILD])


@inline_kernel
def offers_token(public: Public, seat: int, location: int) -> bool:
    return (public.tokens[location] > 0) & ((public.collectors[location] >> seat) & 1 == 0)


@inline_kernel
def takes_both_tokens(board: Board, public: Public, seat: int, lane: Lane) -> bool:
    """If so there is no choice, and the move names the token at the lane's start."""
    return (
        board.souvenirs_per_claim > 1
        and offers_token(public, seat, lane.start)
        and offers_token(public, seat, lane.end)
    )


@inline_kernel
def fewest_to_keep(board: Board, public: Public, own: Private) -> int:
    return min(board.opening_keep if public.phase == OPENING else board.drawn_keep, own.offer_size)


@inline_kernel
def may_place_at(board: Board, public: Public, location: int) -> bool:
    if board.chance_places:
        return location == public.chance_location
    return public.has_stack[location] == 0


@inline_kernel
def station_cost(public: Public, seat: int) -> int:
    return public.players[seat].stations + 1


@kernel
def may_build_station(board: Board, public: Public, own: Private) -> bool:
    """Whether the seat has one left, the cards for it, and some location to put it."""
    cost, pile = station_cost(public, own.seat), 0
    for colour in range(board.colours):
        pile = max(pile, own.hand[colour])
    built = count_bits(public.stationed[0]) + count_bits(public.stationed[1])
    return cost <= min(board.stations, pile + own.hand[WILD]) and built < board.location_count


@inline_kernel
def wilds_for_tunnel(board: Board, public: Public, own: Private) -> tuple[int, int]:
    """The fewest and the most among the extra cards. If the seat cannot pay, they cross."""
    coloured, wilds = cards_for_hits(board, own, public.tunnel.claim)
    return max(public.tunnel.hits - coloured, 0), min(public.tunnel.hits, wilds)


@kernel
def list_moves(board: Board, public: Public, own: Private, moves: Array) -> int:
    """Fill `moves` with every legal move, and return how many there are."""
    count = 0
    if public.phase == OPENING or public.phase == KEEPING:
        for kept in range(1 << own.offer_size):
            if count_bits(kept) >= fewest_to_keep(board, public, own):
                count = _append(moves, count, move_of(KEEP_TICKETS, kept))
    elif public.phase == PLACING:
        for location in range(board.location_count):
            if may_place_at(board, public, location):
                count = _append(moves, count, move_of(PLACE_STACK, location))
    elif public.phase == TUNNELLING:
        fewest, most = wilds_for_tunnel(board, public, own)
        for wilds in range(fewest, most + 1):
            count = _append(moves, count, move_of(PAY_TUNNEL, wilds))
        count = _append(moves, count, DECLINE_TUNNEL)
    elif public.phase != OVER:
        count = _list_turn_moves(board, public, own, moves)
    return count


@kernel
def _list_turn_moves(board: Board, public: Public, own: Private, moves: Array) -> int:
    count = 0
    if may_draw_blind(board, public):
        count = _append(moves, count, DRAW_DECK)
    slots = takeable_slots(board, public)
    while slots:
        count = _append(moves, count, move_of(DRAW_ROW, lowest_bit(slots)))
        slots = without_lowest(slots)
    if public.phase == DRAWING:
        return count
    for word in range(board.lane_words):
        lanes = claimable_lanes(board, public, own, word)
        while lanes:
            count = list_claims(board, public, own, word * WORD + lowest_bit(lanes), moves, count)
            lanes = without_lowest(lanes)
    if public.tickets_left > 0:
        count = _append(moves, count, DRAW_TICKETS)
    if board.stations and may_build_station(board, public, own):
        count = _list_stations(board, public, own, moves, count)
    return count if count > 0 else _append(moves, count, PASS)


@inline_kernel
def _list_stations(board: Board, public: Public, own: Private, moves: Array, count: int) -> int:
    cost = station_cost(public, own.seat)
    for location in range(board.location_count):
        for colour in range(0 if has_bit(public.stationed, location) else board.colours):
            most = min(own.hand[WILD], cost - (colour > 0))
            for wilds in range(max(cost - own.hand[colour], 0), most + 1):
                count = _append(moves, count, station_of(location, colour, wilds))
    return count


@kernel
def list_claims(
    board: Board, public: Public, own: Private, number: int, moves: Array, count: int
) -> int:
    lane = board.lanes[number]
    at_start = offers_token(public, own.seat, lane.start)
    at_end = offers_token(public, own.seat, lane.end)
    at_end &= not takes_both_tokens(board, public, own.seat, lane)
    all_wilds_listed = False
    for colour in range(board.colours):
        if lane.colour != GREY and lane.colour != colour:
            continue
        most = min(most_wilds(board, lane, own), lane.length - all_wilds_listed)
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
