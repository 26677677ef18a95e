"""Scores, bonuses and the winners of a finished game."""

from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.records import Record, Records, sized
from sfsim.editions.limits import MAX_PLAYERS
from sfsim.engine.board.ending import rank_of
from sfsim.engine.board.longest_path import Trail, longest_path
from sfsim.engine.board.state import NONE, Board, Private, Public, State
from sfsim.engine.board.stations import (
    Loan,
    LoanSearch,
    borrow_lanes,
    copy_loan,
    list_stations,
    unbuilt_station_points,
)
from sfsim.engine.board.tickets import is_connected


class Score(Record):
    total: int
    ticket_points: int
    souvenir_points: int
    bonus_points: int
    completed: int
    longest_path: int
    rank_key: int  # total and tie-breaks in one number
    joint_winners: int  # 0 for a loser
    loan: Loan  # left empty in a game without stations


class Outcome(Record):
    scores: Records[Score] = sized(MAX_PLAYERS)
    trail: Trail
    loans: LoanSearch


@kernel
def score_game(board: Board, state: State, outcome: Outcome) -> None:
    public, scores = state.public, outcome.scores
    outcome.trail.gave_up = 0
    longest = most_completed = 1  # a bonus needs more than nothing
    for seat in range(board.players):
        _score_seat(board, public, state.private[seat], scores[seat])
        if board.stations:
            _score_stations(board, public, state.private[seat], outcome)
        if board.longest_path_bonus:
            scores[seat].longest_path = longest_path(board, public, seat, outcome.trail)
        longest = max(longest, scores[seat].longest_path)
        most_completed = max(most_completed, scores[seat].completed)
    for seat in range(board.players):
        score = scores[seat]
        holds_path = score.longest_path == longest
        score.bonus_points += board.longest_path_bonus * holds_path
        score.bonus_points += board.most_tickets_bonus * (score.completed == most_completed)
        score.total = public.players[seat].route_points + score.ticket_points
        score.total += score.souvenir_points + score.bonus_points
        score.rank_key = rank_of(board, public, seat, score.total, score.completed, holds_path)
    _name_winners(board, outcome)


@inline_kernel
def _score_seat(board: Board, public: Public, own: Private, score: Score) -> None:
    player = public.players[own.seat]
    score.ticket_points = score.completed = 0
    for index in range(player.ticket_count):
        ticket = board.tickets[own.tickets[index]]
        connected = is_connected(player, ticket)
        score.ticket_points += ticket.points if connected else -ticket.penalty
        score.completed += connected
    score.souvenir_points = board.souvenir_points[player.souvenirs]
    score.bonus_points = board.seat_points[own.seat]
    if board.has_place_bonuses:
        score.bonus_points += place_bonuses(board, public, own.seat)
    score.longest_path = NONE


@kernel
def _score_stations(board: Board, public: Public, own: Private, outcome: Outcome) -> None:
    player, score = public.players[own.seat], outcome.scores[own.seat]
    list_stations(player, outcome.loans, NONE, NONE)
    score.ticket_points = borrow_lanes(board, public, own, outcome.loans, NONE)
    copy_loan(outcome.loans.best, score.loan)
    score.completed = score.loan.completed
    score.bonus_points += unbuilt_station_points(board, player)


@inline_kernel
def place_bonuses(board: Board, public: Public, seat: int) -> int:
    points, network = 0, public.players[seat].network
    for location in range(board.location_count):
        if (public.visitors[location] >> seat) & 1 == 0:
            continue
        points += board.attraction_points[location]
        # A district is counted at its last location, where its ring wraps round.
        if board.district_points[location] and board.district_next[location] <= location:
            fellow = board.district_next[location]
            while fellow != location and network[fellow] == network[location]:
                fellow = board.district_next[fellow]
            points += board.district_points[location] * (fellow == location)
    return points


@inline_kernel
def _name_winners(board: Board, outcome: Outcome) -> None:
    scores = outcome.scores
    best, winners = scores[0].rank_key, 0
    for seat in range(board.players):
        best = max(best, scores[seat].rank_key)
    for seat in range(board.players):
        winners += scores[seat].rank_key == best
    for seat in range(board.players):
        scores[seat].joint_winners = winners if scores[seat].rank_key == best else 0
