"""A site in a folder of its own, its API as the page calls it, and a real server for it."""

import io
import json
import threading

import pytest

from sfsim.web.app import create_app
from sfsim.web.opening import open_site
from sfsim.web.server import Server, listen

QUICK_ADVISER = "grandmaster:learn=0:rollouts=24"


def site_in(folder, adviser=QUICK_ADVISER, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SFSIM_DATA_DIR", str(folder))
        site = open_site(**options)
    site.adviser = adviser
    return site


def serve(site):
    """Returns the address."""
    server = Server(site, listen(0))
    threading.Thread(target=server.run, daemon=True).start()
    return server.address()


def as_planner(game):
    return game.suggest("planner")


class Api:
    """Each call expects a status, and `heard` keeps all that the server said."""

    def __init__(self, site):
        self.site, self.client, self.heard = site, create_app(site).test_client(), []
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {site.tokens.lasting}"

    def get(self, path, status=200, **query):
        return self._read(self.client.get(f"/api/{path}", query_string=query), status)

    def post(self, path, status=200, **body):
        return self._read(self.client.post(f"/api/{path}", json=body), status)

    def upload(self, path, files, status=200):
        data = {"files": [(io.BytesIO(content), name) for name, content in files.items()]}
        return self._read(self.client.post(f"/api/{path}", data=data), status)

    def board(self, title="San Francisco", rules=""):
        key = next(b["key"] for b in self.get("choices")["boards"] if b["title"] == title)
        return self.post(f"boards/{key}/rules", rules=rules)["key"]

    def start(self, seats=("human", "planner"), seed="1", **board):
        return self.post("games", board=self.board(**board), seats=seats, seed=seed)["id"]

    def shelve(self, game):
        """A `Game` from elsewhere, as its file would be opened."""
        files = {"game.json": json.dumps(game.to_dict()).encode()}
        return self.upload("games/upload", files)["id"]

    def game(self, name):
        with self.site.shelf.reading(name) as match:
            return match.game.copy()

    def play(self, name, until=lambda view: False, choose=as_planner):
        """Play on, with `choose` deciding for the people, to the end or to a person's decision."""
        view = self.get(f"games/{name}")
        while seat := view["seat"]:
            if not view["seats"][seat - 1]["human"]:
                view = self.post(f"games/{name}/bot", revision=view["revision"])
            elif until(view):
                break
            else:
                game = self.game(name)
                index = game.legal_actions().index(choose(game))
                view = self.post(f"games/{name}/move", revision=view["revision"], index=index)
        return view

    def _read(self, response, status):
        assert response.status_code == status, response.text
        self.heard.append(response.text)
        return response.json if status == 200 else response.json["error"]


def from_turn(turn):
    return lambda view: view["turn"] >= turn
