"""Applying a legal move. Bulk play, replay, `Game` and search all go through `apply_move`."""

from sfsim.engine.bits import set_bit
from sfsim.engine.board import moves
from sfsim.engine.board.cards import give_card, lift_from_row, pay, settle_row, take_top_card
from sfsim.engine.board.layout import (
    DRAWING,
    ENDED_BY_CARS,
    KEEPING,
    NEW_TURN,
    NONE,
    OPENING,
    OVER,
    PLACING,
    STALLED,
    WILD,
)
from sfsim.engine.board.legal import may_draw_cards
from sfsim.engine.board.setup import put_stack, random_free_location
from sfsim.engine.board.tickets import keep_tickets, offer_tickets
from sfsim.engine.jit import Record, inline_kernel
from sfsim.engine.vectors import WIDTH, load, store, where


@inline_kernel
def apply_move(board: Record, state: Record, move: int) -> None:
    table = state.table
    kind, target = moves.kind_of(move), moves.target_of(move)
    if kind == moves.DRAW_DECK or kind == moves.DRAW_ROW:
        if kind == moves.DRAW_DECK:
            give_card(state, table.seat, take_top_card(state))
            table.budget -= 1
        else:
            _take_from_row(board, state, target)
        if may_draw_cards(board, table):
            table.phase = DRAWING
            return
    elif kind == moves.CLAIM:
        _claim_lane(board, state, move)
    elif kind == moves.DRAW_TICKETS:
        offer_tickets(state, table.seat, board.drawn_tickets)
        table.phase = KEEPING
        return
    elif kind == moves.KEEP_TICKETS:
        keep_tickets(board, state, target)
    elif kind == moves.PLACE_STACK:
        put_stack(table, target, board.spare_stack_size)
        table.spares_placed += 1
    if table.turn == 0:
        _continue_set_up(board, state)
    else:
        _end_turn(board, table, kind == moves.PASS)


@inline_kernel
def _take_from_row(board: Record, state: Record, slot: int) -> None:
    table = state.table
    card, player = lift_from_row(table, slot), table.players[table.seat]
    give_card(state, table.seat, card)
    player.taken_from_row[card] += 1
    player.known_cards[card] += 1
    table.budget -= board.face_up_wild_counts if card == WILD else 1
    settle_row(board, state)


@inline_kernel
def _claim_lane(board: Record, state: Record, move: int) -> None:
    table, number = state.table, moves.target_of(move)
    seat, lane = table.seat, board.lanes[number]
    player = table.players[seat]
    pay(state, seat, moves.colour_of(move), lane.length - moves.wilds_of(move))
    pay(state, seat, WILD, moves.wilds_of(move))
    player.cars -= lane.length
    player.route_points += lane.points
    table.owner[number] = seat
    table.claims[table.claim_count] = number
    table.claim_count += 1
    _close_lanes(board, table, number)
    _join_ends(board, table, lane)
    souvenir = moves.souvenir_of(move)
    if souvenir != NONE:
        table.tokens[souvenir] -= 1
        table.collectors[souvenir] |= 1 << seat
        player.souvenirs += 1
    settle_row(board, state)


@inline_kernel
def _close_lanes(board: Record, table: Record, claimed: int) -> None:
    left_open, own = load(board.all_but[claimed], 0), table.players[table.seat].open_lanes
    store(own, 0, load(own, 0) & load(board.all_but_link[claimed], 0))
    for seat in range(board.players):
        lanes = table.players[seat].open_lanes
        store(lanes, 0, load(lanes, 0) & left_open)
    # On a link of three lanes or more, this marks a lane as the last a little early.
    set_bit(table.last_lanes, board.lanes[claimed].sibling)


@inline_kernel
def _join_ends(board: Record, table: Record, lane: Record) -> None:
    player, seat_bit = table.players[table.seat], 1 << table.seat
    kept, merged = player.network[lane.start], player.network[lane.end]
    for first in range(0, board.location_count, WIDTH):
        numbers = load(player.network, first)
        store(player.network, first, where(numbers == merged, kept, numbers))
    near = load(player.near_lanes, 0)
    at_start, at_end = load(board.lanes_at[lane.start], 0), load(board.lanes_at[lane.end], 0)
    store(player.trail_lanes, 0, load(player.trail_lanes, 0) ^ at_start ^ at_end)
    at_start = at_start & (((table.visitors[lane.start] >> table.seat) & 1) - 1)  # if it is new
    at_end = at_end & (((table.visitors[lane.end] >> table.seat) & 1) - 1)
    store(player.inner_lanes, 0, load(player.inner_lanes, 0) | (near & (at_start | at_end)))
    store(player.near_lanes, 0, near | at_start | at_end)
    table.visitors[lane.start] |= seat_bit
    table.visitors[lane.end] |= seat_bit


@inline_kernel
def _continue_set_up(board: Record, state: Record) -> None:
    table = state.table
    if table.phase == OPENING and table.seat + 1 < board.players:
        table.seat += 1
    elif table.spares_placed < board.spare_stacks:
        table.phase, table.seat = PLACING, board.placer[table.spares_placed]
        if board.chance_places:
            table.chance_location = random_free_location(board, table, state.decks.placement_stream)
    else:
        _begin_turn(board, table, 0)


@inline_kernel
def _end_turn(board: Record, table: Record, passed: bool) -> None:
    table.passes = table.passes + 1 if passed else 0
    if table.last_turn == 0 and table.players[table.seat].cars <= board.end_at_cars:
        table.trigger_seat, table.last_turn = table.seat, table.turn + board.players
    if table.turn == table.last_turn:
        table.phase, table.end_reason = OVER, ENDED_BY_CARS
    elif table.passes == board.players:
        table.phase, table.end_reason = OVER, STALLED
    else:
        _begin_turn(board, table, table.seat + 1 if table.seat + 1 < board.players else 0)


@inline_kernel
def _begin_turn(board: Record, table: Record, seat: int) -> None:
    table.phase, table.seat, table.budget = NEW_TURN, seat, board.cards_per_turn
    table.turn += 1
    table.dry_turns += table.deck_size + table.discard_size == 0
