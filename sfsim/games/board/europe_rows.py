"""Noting tunnels and stations as a game goes, and writing them out as rows."""

from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.records import Int8, Int16, Int32, Int32s, Record, Records, sized
from sfsim.editions.limits import MAX_LANES, MAX_PLAYERS, MAX_STATIONS
from sfsim.engine.board import moves
from sfsim.engine.board.scoring import Outcome
from sfsim.engine.board.state import NONE, Board, Public, State
from sfsim.engine.board.stations import borrow_lanes, list_stations
from sfsim.games.board.columns import TABLES, StationRow, TunnelRow
from sfsim.games.output import Output, add_row

_TUNNELS, _STATIONS = (list(TABLES).index(name) for name in ("tunnels", "stations"))


class _Tries(Record):
    """All of one seat's at one tunnel, since nothing bounds the number of single attempts."""

    attempts: Int32
    lane: Int16
    seat: Int8
    extra: Int8


class EuropeLog(Record):
    tunnel_count: int
    station_turns: Int32s = sized(MAX_PLAYERS, MAX_STATIONS)
    tunnels: Records[_Tries] = sized(MAX_PLAYERS * MAX_LANES)


@kernel
def note_move(board: Board, public: Public, log: EuropeLog, move: int) -> None:
    """Before the move is played."""
    kind, seat = moves.kind_of(move), public.seat
    if kind == moves.BUILD_STATION:
        log.station_turns[seat, public.players[seat].stations] = public.turn
    elif kind == moves.PAY_TUNNEL:
        _tries_at(log, seat, moves.target_of(public.tunnel.claim)).extra = public.tunnel.hits
    elif kind == moves.CLAIM and board.lanes[moves.target_of(move)].is_tunnel:
        _tries_at(log, seat, moves.target_of(move)).attempts += 1


@inline_kernel
def _tries_at(log: EuropeLog, seat: int, lane: int) -> _Tries:
    for index in range(log.tunnel_count):
        if log.tunnels[index].seat == seat and log.tunnels[index].lane == lane:
            return log.tunnels[index]
    tries = log.tunnels[log.tunnel_count]
    tries.seat, tries.lane, tries.attempts, tries.extra = seat, lane, 0, 0
    log.tunnel_count += 1
    return tries


@kernel
def record_tunnels(public: Public, log: EuropeLog, game: int, output: Output) -> None:
    for index in range(log.tunnel_count):
        tries, claimed = log.tunnels[index], False
        for claim in range(public.claim_count):
            claimed |= public.claims[claim] == tries.lane and public.owner[tries.lane] == tries.seat
        row = TunnelRow(
            game=game,
            seat=tries.seat + 1,
            lane=tries.lane,
            attempts=tries.attempts,
            claimed=int(claimed),
            extra=tries.extra,
        )
        add_row(output, _TUNNELS, row)


@kernel
def record_stations(
    board: Board, state: State, log: EuropeLog, outcome: Outcome, game: int, output: Output
) -> None:
    for seat in range(board.players):
        player, score = state.public.players[seat], outcome.scores[seat]
        for index in range(player.stations):
            list_stations(player, outcome.loans, player.station_at[index], NONE)
            without = borrow_lanes(board, state.public, state.private[seat], outcome.loans, NONE)
            row = StationRow(
                game=game,
                seat=seat + 1,
                turn=log.station_turns[seat, index],
                location=player.station_at[index],
                lane=score.loan.lanes[index],
                points_saved=score.ticket_points - without,
            )
            add_row(output, _STATIONS, row)
