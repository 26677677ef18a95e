"""Stepping through a game, hints and reviews. During play, all are for one person's eyes."""

from typing import Any, NamedTuple

from flask import Blueprint, request

from sfsim.errors import InputError
from sfsim.games.game import Game
from sfsim.games.review import Verdict
from sfsim.web.advice import ranked_moves, review_further
from sfsim.web.refusals import StaleError
from sfsim.web.routes import asked
from sfsim.web.site import site
from sfsim.web.views import View, table_view

routes = Blueprint("analysis", __name__)


class _Study(NamedTuple):
    """A copy of a game, so that play need not wait for its analysis."""

    game: Game
    humans: list[int]
    verdicts: dict[int, Verdict]
    only_seat: int | None  # None if every seat's cards may be seen

    def at(self, decision: int) -> Game:
        if decision > (made := len(self.game.history)):
            raise InputError(f"This game has only {made} decisions so far.")
        return self.game if decision == made else self.game.at(decision)


@routes.get("/games/<name>/decisions/<int:decision>")
def position(name: str, decision: int) -> View:
    study = _study(name)
    game = study.at(decision)
    viewer = study.only_seat or game.seat or [*study.humans, 1][0]
    return table_view(game, viewer, study.humans, is_open=game.seat is None)


@routes.get("/games/<name>/decisions/<int:decision>/moves")
def moves(name: str, decision: int) -> dict[str, Any]:
    study = _study(name)
    game = study.at(decision)
    if game.seat is None or study.only_seat not in (None, game.seat):
        raise InputError("That is not your decision, so there is no advice on it.")
    return ranked_moves(game, site().adviser, asked.number("tried"))


@routes.get("/games/<name>/review")
def review(name: str) -> dict[str, Any]:
    game, _, verdicts, only_seat = _study(name)
    seats = [only_seat] if only_seat else range(1, game.players + 1)
    return review_further(game, verdicts, seats, asked.number("known") or 0, site().adviser)


def _study(name: str) -> _Study:
    with site().shelf.reading(name) as match:
        if request.args.get("revision", match.revision) != match.revision:
            raise StaleError
        viewer = None if match.is_open else match.viewer(asked.number("seat"))
        if viewer is None and not match.is_open:
            raise InputError(
                "Several people are playing. Ask from the game, while your cards show."
            )
        return _Study(match.game.copy(), match.humans, match.verdicts, viewer)
