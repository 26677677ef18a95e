"""Starting, listing, playing, saving and opening games."""

import secrets
from collections.abc import Callable
from typing import Any

from flask import Blueprint

from sfsim.errors import InputError
from sfsim.games.game import Game
from sfsim.web.match import Match
from sfsim.web.opponents import HUMAN
from sfsim.web.routes import asked
from sfsim.web.site import site
from sfsim.web.views import View, table_view

routes = Blueprint("games", __name__)

_SEED_BITS = 53  # too many to find by trying, and few enough for any reader of JSON


@routes.get("/games")
def listing() -> dict[str, Any]:
    return {"games": site().shelf.listing(), "folder": str(site().shelf.folder)}


@routes.post("/games")
def start() -> dict[str, str]:
    board, names = site().boards.find(asked.given("board", str)), asked.texts("seats")
    for name in names:
        if name != HUMAN and name not in site().roster:
            raise InputError(
                f"'{name:.80}' is not among the bots on offer. Bring in a bot of your own with "
                "`sfsim play --bots FILE`."
            )
    game = Game(board.edition, len(names), _seed())
    game.names = names
    humans = [seat for seat, name in enumerate(names, 1) if name == HUMAN]
    return {"id": site().shelf.add(Match(game, board.title, humans))}


@routes.post("/games/upload")
def upload() -> dict[str, Any]:
    name, content = asked.one_file()
    try:
        match = Match.read(content, site().roster)
    except InputError as error:
        raise InputError(f"{name:.80} cannot be opened. {error}") from None
    return {"id": site().shelf.add_copy(match), "over": match.game.seat is None}


@routes.post("/run/<int:number>")
def game_of_run(number: int) -> dict[str, str]:
    if (run := site().run) is None:
        raise InputError("No run is open. Start sfsim play with the run's folder.")
    return {"id": site().shelf.add_copy(run.match(number, site().roster))}


@routes.get("/games/<name>")
def show(name: str) -> View:
    with site().shelf.reading(name) as match:
        return _view(match, asked.number("seat"))


@routes.post("/games/<name>/move")
def move(name: str) -> View:
    return _change(name, lambda match: match.play(asked.given("index", int)))


@routes.post("/games/<name>/bot")
def bots_turn(name: str) -> View:
    return _change(name, lambda match: match.play_bots_turn(site().roster))


@routes.post("/games/<name>/undo")
def undo(name: str) -> View:
    return _change(name, Match.undo)


@routes.post("/games/<name>/file")
def file(name: str) -> dict[str, str | None]:
    """A game's file holds its deal, so during play it is sent only to someone who accepts that."""
    with site().shelf.reading(name) as match:
        may_see = match.is_open or asked.optional("deal", str) == "reveal"
        return {
            "name": f"sfsim-{name}.json",
            "path": str(site().shelf.path(name)),
            "text": match.content().decode() if may_see else None,
        }


@routes.post("/games/<name>/delete")
def delete(name: str) -> dict[str, Any]:
    site().shelf.remove(name)
    return listing()


def _seed() -> int:
    if not (text := (asked.optional("seed", str) or "").strip()):
        return secrets.randbits(_SEED_BITS)
    if not text.isdecimal() or len(text) > 19:
        raise InputError(f"The seed is a whole number such as 7, or blank, not '{text:.40}'.")
    return int(text)


def _change(name: str, change: Callable[[Match], None]) -> View:
    with site().shelf.changing(name, asked.given("revision", str)) as match:
        change(match)
        return _view(match, asked.optional("seat", int))


def _view(match: Match, seat: int | None) -> View:
    game, here = match.game, site()
    bots = {name for at, name in enumerate(game.names, 1) if at not in match.humans}
    return table_view(game, match.viewer(seat), match.humans, is_open=match.is_open) | {
        "board": here.boards.add(game.edition, match.title).key,
        "revision": match.revision,
        "decisions": len(game.history),
        "undos": match.undos,
        "last_own_decision": match.last_own_decision,
        "absent_bots": sorted(name for name in bots if name not in here.roster),
    }
