"""Why one move is worse than another: both are played to the end in the same sampled worlds.

Each candidate cause is a paired difference in points. Only one that is clear of the noise is told.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sfsim.bots.board.grandmaster.ranking import SEED
from sfsim.bots.board.grandmaster.thinking import Search, usual_rollouts
from sfsim.bots.board.search.rollouts import WIN_SHARE, Horizon, Playout
from sfsim.bots.spec import Bot
from sfsim.compiled.records import Array
from sfsim.games.board.actions import BoardAction
from sfsim.games.board.analysis import prepare_analyst
from sfsim.games.board.position import BoardPosition
from sfsim.games.board.scores import tickets_done

_WORLDS, _BATCHES = 40, 4
_CLEAR, _SURE = 2.5, 4.0  # standard errors. About ten causes are tried
_LEAST_POINTS, _LEAST_SHARE = 0.3, 0.1

_SOURCES = {
    "routes": "routes",
    "tickets": "tickets drawn later",
    "souvenirs": "souvenirs",
    "bonuses": "bonuses",
}


class _Cause(NamedTuple):
    points: float  # that the move costs
    clarity: float  # in standard errors
    words: str


def explain(position: BoardPosition, bot: Bot, played: BoardAction, better: BoardAction) -> str:
    search = Search(prepare_analyst(position, bot), position.public, position.own, SEED + 1)
    comparison = _Comparison(position, played, better)
    size = max(usual_rollouts(position.setting.board, _WORLDS), _WORLDS // 4)
    for batch in range(_BATCHES):
        for world in range(batch * size, (batch + 1) * size):
            comparison.play(search, world)
        causes = sorted(cause for cause in comparison.causes() if cause.clarity >= _CLEAR)[::-1]
        if causes and causes[0].clarity >= _SURE:
            break
    told = [cause.words for cause in causes[:2] if cause.points >= causes[0].points / 2]
    sentence = "; and ".join(told) or comparison.without_a_cause()
    return f"{sentence[0].upper()}{sentence[1:]}."


class _Comparison:
    def __init__(self, position: BoardPosition, played: BoardAction, better: BoardAction) -> None:
        self._edition, self._board = position.edition, position.setting.board
        self._moves = position.to_move(played), position.to_move(better)
        self._seat, self._turn = position.public.seat, position.turn
        own, held = position.own, position.public.players[self._seat].ticket_count
        self._tickets = [*own.tickets[:held].tolist(), *own.offer[: own.offer_size].tolist()]
        self._offered = self._tickets[held:]
        self._lane = None if played.lane == better.lane else better.lane
        self._seen: list[list[dict[object, float]]] = []

    def play(self, search: Search, world: int) -> None:
        pair = []
        for move in self._moves:
            result = search.worlds.roll_out([move], range(world, world + 1), Horizon())[0, 0]
            pair.append({"wins": result[WIN_SHARE], **self._read(search.worlds.playout)})
        self._seen.append(pair)

    def _read(self, playout: Playout) -> dict[object, float]:
        public, players, seat = playout.state.public, self._board.players, self._seat
        scores, seats = playout.outcome.scores.raw[:players], public.players.raw[:players]
        done, failed = tickets_done(self._edition, playout.state, playout.outcome, seat)
        parts = {"routes": seats["route_points"], "tickets": scores["ticket_points"]}
        parts |= {"souvenirs": scores["souvenir_points"], "bonuses": scores["bonus_points"]}
        facts: dict[object, float] = {"turns": (public.turn - self._turn) // players}
        for name, column in parts.items():
            points = column.tolist()
            facts[name] = points[seat]
            facts["rivals", name] = (sum(points) - points[seat]) / (players - 1)
        for number in self._tickets:
            ticket = self._edition.tickets[number]
            points = ticket.points * (number in done)
            points -= self._edition.penalty(ticket) * (number in failed)
            facts["points", number], facts["fails", number] = points, number in failed
            facts["done", number] = number in done
            facts["tickets"] -= points  # which leaves those that are drawn later
        if self._lane is not None:
            link = self._edition.links[self._edition.lanes[self._lane].link]
            claims = public.claims[: public.claim_count].tolist()
            owners = [public.owner[lane] for lane in link if lane in claims]
            facts["taken"] = self._lane in claims and seat not in owners
        return facts

    def _facts(self, key: object) -> Array:
        """By world: after the move played, and after the better one."""
        return np.array([[facts[key] for facts in pair] for pair in self._seen], np.float64)

    def causes(self) -> Iterator[_Cause]:
        return (cause for cause in self._candidates() if cause.points >= _LEAST_POINTS)

    def _candidates(self) -> Iterator[_Cause]:
        for number in self._tickets:
            yield _cause(self._facts(("points", number)), self._tell_ticket(number))
        one_rival = self._board.players == 2
        for part, source in _SOURCES.items():
            facts = self._facts(part)
            words = f"you end with {_gap(facts)} fewer points from {source}"
            clock = self._tell_clock() if part == "routes" else ""
            yield _cause(facts, f"{clock or self._tell_lane() * (part != 'tickets')}{words}")
            facts = self._facts(("rivals", part))
            who = "your rival gets" if one_rival else "your rivals each get"
            words = f"{who} {_gap(facts)} more points from {source.partition(' drawn')[0]}"
            yield _cause(-facts, self._tell_lane() + words)

    def _tell_ticket(self, number: int) -> str:
        name = self._edition.label(self._edition.tickets[number])
        fails, done = (self._facts((key, number)).mean(axis=0) for key in ("fails", "done"))
        if number in self._offered and not fails[0] + done[0]:
            return f"you give up {name}, which you would finish in {_games(done[1])}"
        if number in self._offered and not fails[1] + done[1]:
            return f"the ticket {name} fails in {_games(fails[0])}"
        after, otherwise = _apart(*fails)
        return f"{self._tell_lane()}your ticket {name} fails in {after}, against {otherwise}"

    def _tell_lane(self) -> str:
        """Of the lane that the better move claims."""
        taken = 0 if self._lane is None else self._facts("taken").mean(axis=0)[0]
        if self._lane is None or taken < _LEAST_SHARE:
            return ""
        name = self._edition.label(self._edition.lanes[self._lane])
        return f"a rival takes {name} first in {_games(taken)}, and "

    def _tell_clock(self) -> str:
        turns = _cause(self._facts("turns"), "")
        if turns.points < 0.5 or turns.clarity < _CLEAR:
            return ""
        return f"the game ends {turns.points:.1f} turns sooner, and "

    def without_a_cause(self) -> str:
        wins, games = self._facts("wins"), len(self._seen)
        after, otherwise = wins.mean(axis=0)
        if _cause(wins, "").clarity >= _CLEAR:
            return (
                f"played to the end it wins {after:.0%} of games against {otherwise:.0%}, through "
                "small things and no single cause"
            )
        return f"no single cause stands out in {games} games played to the end"


def _cause(facts: Array, words: str) -> _Cause:
    costs = facts[:, 1] - facts[:, 0]
    error = math.sqrt((costs.var() + 1e-3) / len(costs))
    return _Cause(float(costs.mean()), float(costs.mean()) / error, words)


def _gap(facts: Array) -> str:
    return f"{abs((facts[:, 1] - facts[:, 0]).mean()):.1f}".removesuffix(".0")


def _games(share: float, out_of: int = 10) -> str:
    out_of = 100 if round(share * out_of) in (0, out_of) and 0 < share < 1 else out_of
    count = round(share * out_of)
    return f"{count} game{'s' * (count != 1)} of {out_of}"


def _apart(one: float, other: float) -> tuple[str, str]:
    """In tenths, unless that would blur the two shares."""
    is_blurred = round(one * 10) - round(other * 10) < 2 or (round(one * 10) == 10 and one < 1)
    out_of = 100 if is_blurred else 10
    return _games(one, out_of), str(round(other * out_of) or "almost none" if other else "none")
