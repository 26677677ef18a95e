"""Noting a game's moves, and writing them out as rows in the order of `columns.TABLES`."""

from numpy import int8, int16, int64

from sfsim.editions.limits import MAX_LANES, MAX_OFFER, MAX_PLAYERS, MAX_TICKETS
from sfsim.engine.board import moves
from sfsim.engine.board.layout import NONE, OUTCOME
from sfsim.engine.board.play import apply_move
from sfsim.engine.board.scoring import score_game
from sfsim.engine.board.tickets import is_connected
from sfsim.engine.jit import Array, Record, inline_kernel, kernel, widen
from sfsim.engine.records import record_type

GAMES, PLAYERS, TICKETS, CLAIMS, PLACEMENTS = range(5)

_OFFER = record_type(("ticket", int16), ("turn", int16), ("seat", int8), ("kept", int8))

LOG = record_type(
    ("outcome", OUTCOME),
    ("offer_count", int64),
    ("blocked", int64, (MAX_PLAYERS,)),
    ("halfway_points", int64, (MAX_PLAYERS,)),
    ("halfway_souvenirs", int64, (MAX_PLAYERS,)),
    ("claim_moves", int64, (MAX_LANES + 1,)),
    ("claim_turns", int16, (MAX_LANES + 1,)),
    ("offers", _OFFER, ((MAX_TICKETS + MAX_PLAYERS) * MAX_OFFER,)),
)


@inline_kernel
def log_and_apply(board: Record, state: Record, log: Record, move: int) -> None:
    table = state.table
    # Written for every move and kept only by a claim, which is cheaper than a branch.
    log.claim_moves[table.claim_count], log.claim_turns[table.claim_count] = move, table.turn
    if moves.kind_of(move) == moves.KEEP_TICKETS:
        own = state.holdings[table.seat]
        for index in range(own.offer_size):
            offer = log.offers[log.offer_count + index]
            offer.ticket, offer.turn, offer.seat = own.offer[index], table.turn, table.seat
            offer.kept = (moves.target_of(move) >> index) & 1
        log.offer_count += own.offer_size
    apply_move(board, state, move)


@inline_kernel
def _write(matrices: Array, used: Array, table: int, values: tuple[int, ...]) -> None:
    matrix, row = matrices[table], used[table]
    for column in range(len(values)):
        matrix[column, row] = values[column]
    used[table] = row + 1


@kernel
def write_rows(
    board: Record,
    state: Record,
    log: Record,
    game: int,
    seating: Array,
    matrices: Array,
    used: Array,
) -> None:
    """Score a finished game and append its rows."""
    table = state.table
    score_game(board, state, log.outcome)
    trigger = NONE if table.trigger_seat == NONE else table.trigger_seat + 1
    summary = game, table.turn, table.end_reason, trigger, table.reshuffles, table.dry_turns
    _write(matrices, used, GAMES, summary + (log.outcome.trail.gave_up,))  # noqa: RUF005
    _write_claims(board, table, log, game, matrices, used)
    for seat in range(board.players):
        _write(matrices, used, PLAYERS, _player_row(board, table, log, game, seat, seating[seat]))
    for index in range(log.offer_count):
        offer = log.offers[index]
        done = offer.kept & is_connected(table.players[offer.seat], board.tickets[offer.ticket])
        row = (
            game,
            offer.seat + 1,
            widen(offer.ticket),
            widen(offer.turn),
            widen(offer.kept),
            widen(done),
        )
        _write(matrices, used, TICKETS, row)
    for index in range(table.spares_placed):
        location = widen(table.stacks[table.stack_count - table.spares_placed + index])
        placement = game, board.placer[index] + 1, location, board.spare_stack_size
        _write(matrices, used, PLACEMENTS, placement)


@inline_kernel
def _write_claims(
    board: Record, table: Record, log: Record, game: int, matrices: Array, used: Array
) -> None:
    for seat in range(board.players):
        log.halfway_points[seat] = log.halfway_souvenirs[seat] = 0
    for index in range(table.claim_count):
        move, turn = log.claim_moves[index], widen(log.claim_turns[index])
        lane, souvenir = moves.target_of(move), moves.souvenir_of(move)
        seat, in_first_half = table.owner[lane], 2 * turn <= table.turn
        log.halfway_points[seat] += in_first_half * board.lanes[lane].points
        log.halfway_souvenirs[seat] += in_first_half & (souvenir != NONE)
        _write(matrices, used, CLAIMS, (game, seat + 1, turn, lane, moves.wilds_of(move), souvenir))


@inline_kernel
def _player_row(
    board: Record, table: Record, log: Record, game: int, seat: int, bot: int
) -> tuple[int, ...]:
    player, score = table.players[seat], log.outcome.scores[seat]
    return (
        game,
        seat + 1,
        bot,
        score.total,
        widen(player.route_points),
        score.ticket_points,
        score.souvenir_points,
        score.bonus_points,
        score.completed,
        player.ticket_count - score.completed,
        widen(player.souvenirs),
        widen(player.cars),
        score.joint_winners,
        log.halfway_points[seat] + board.souvenir_points[log.halfway_souvenirs[seat]],
        log.blocked[seat],
        score.longest_path,
    )
