"""The engine's scores, broken down in players' words."""

import numpy as np

from sfsim.editions.model import Edition
from sfsim.engine.board.scoring import Outcome
from sfsim.engine.board.state import NONE, Board, State
from sfsim.games.interface import Score


def break_down(edition: Edition, board: Board, state: State, outcome: Outcome) -> list[Score]:
    """`outcome` is the engine's scoring of `state`."""
    return [_score_of(edition, board, state, outcome, seat) for seat in range(board.players)]


def tickets_done(
    edition: Edition, state: State, outcome: Outcome, seat: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A seat's completed tickets, and its failed ones."""
    player, tickets = state.public.players[seat], edition.tickets
    held, network = state.private[seat].tickets[: player.ticket_count].tolist(), player.network
    loan = outcome.scores[seat].loan
    for merged, kept in zip(loan.merged[: loan.joins], loan.kept, strict=False):
        network = np.where(network == merged, kept, network)
    done = tuple(t for t in held if network[tickets[t].start] == network[tickets[t].end])
    return done, tuple(number for number in held if number not in done)


def _score_of(edition: Edition, board: Board, state: State, outcome: Outcome, seat: int) -> Score:
    player, score = state.public.players[seat], outcome.scores[seat]
    everyone, tickets = outcome.scores.raw[: board.players], edition.tickets
    done, failed = tickets_done(edition, state, outcome, seat)
    parts = {
        "routes": player.route_points,
        "tickets done": sum(tickets[number].points for number in done),
        "tickets failed": -sum(edition.penalty(tickets[number]) for number in failed),
    }
    if edition.has_souvenirs:
        parts["souvenirs"] = score.souvenir_points
    if board.longest_path_bonus:
        is_longest = score.longest_path == max(1, int(everyone["longest_path"].max()))
        parts["longest path"] = board.longest_path_bonus * is_longest
    if board.most_tickets_bonus:
        has_most = score.completed == max(1, int(everyone["completed"].max()))
        parts["most tickets"] = board.most_tickets_bonus * has_most
    if board.stations:
        parts["unbuilt stations"] = board.station_points * (board.stations - player.stations)
    if board.seat_points.any():
        parts["head start"] = int(board.seat_points[seat])
    if board.attraction_points.any():
        visited = state.public.visitors >> seat & 1
        parts["attractions"] = int((board.attraction_points * visited).sum())
    if board.district_points.any():
        parts["districts"] = score.total - sum(parts.values())
    path = None if score.longest_path == NONE else score.longest_path
    return Score(seat + 1, score.total, parts, done, failed, path)
