"""Advice on a position from a real table. The server keeps nothing of it."""

from typing import Any

from flask import Blueprint

from sfsim.errors import InputError
from sfsim.games.game import Game
from sfsim.web.advice import ranked_moves
from sfsim.web.boards import title_of
from sfsim.web.positions import position_text, read_draft
from sfsim.web.routes import asked
from sfsim.web.site import site
from sfsim.web.uploads import read_fields
from sfsim.web.views import table_view

routes = Blueprint("positions", __name__)


@routes.post("/boards/<key>/advice")
def advice(key: str) -> dict[str, Any]:
    edition = site().boards.find(key).edition
    game = Game.from_position(asked.given("position", dict), edition=edition)
    return {
        **ranked_moves(game, site().adviser),
        "view": table_view(game, game.seat, [], is_open=False),
        "assumptions": game.assumptions,
    }


@routes.post("/boards/<key>/position/file")
def file(key: str) -> dict[str, str]:
    text = position_text(asked.given("position", dict), site().boards.find(key).edition)
    return {"name": "position.toml", "text": text}


@routes.post("/boards/<key>/position/upload")
def upload(key: str) -> dict[str, Any]:
    boards, (name, content) = site().boards, asked.one_file()
    board, fields = boards.find(key), read_fields(name, content)
    try:
        edition, draft = read_draft(fields, board.edition)
    except InputError as error:
        raise InputError(f"{name:.80}: {error}") from None
    same = next((each for each in [board, *boards.offered] if each.edition == edition), None)
    board = boards.offer(edition, same.title if same else title_of(edition, name))
    return {"board": board.summary(), "position": draft}
