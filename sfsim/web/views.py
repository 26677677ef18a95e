"""A game as one seat sees it. All that the page shows of a game in play is built here.

It is built from that seat's observation and the public words of each step, so it holds no secret.
"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, cast

from sfsim.editions.model import Edition
from sfsim.games.board.actions import BoardAction
from sfsim.games.board.observation import BoardObservation, PlayerView
from sfsim.games.game import Game
from sfsim.web.log import game_log

View = dict[str, Any]


def table_view(game: Game, viewer: int | None, humans: Sequence[int], *, is_open: bool) -> View:
    """With no `viewer`, only what all can see. If `is_open`, the log keeps no secret."""
    seen: BoardObservation = game.observe(viewer or 1)
    places = {name: at for at, name in enumerate(game.edition.location_names)}
    is_to_move = viewer is not None and viewer == game.seat
    actions = cast(list[BoardAction], game.legal_actions()) if is_to_move else []
    return {
        "turn": game.turn,
        "seat": game.seat,
        "viewer": viewer,
        "last_round": seen.last_round,
        "seats": [
            _seat(game, player, humans, places) | {"points": score.running}
            for player, score in zip(seen.players, game.scores(viewer or 1), strict=True)
        ],
        "row": seen.row,
        "deck": seen.deck,
        "discards": seen.discard,
        "tickets_left": seen.tickets_left,
        "stacks": [{"place": places[name], "left": left} for name, left in seen.tokens.items()],
        "closed": _closed_lanes(game.edition, seen),
        "tunnel": seen.tunnel and asdict(seen.tunnel),
        "hand": seen.hand if viewer else None,
        "tickets": [{"ticket": t, "done": t in seen.completed} for t in seen.tickets if viewer],
        "borrowed": seen.borrowed if viewer else [],
        "offered": seen.offered if viewer else [],
        "actions": [_action(at, each, seen, places) for at, each in enumerate(actions)],
        "log": game_log(game.history, range(1, game.players + 1) if is_open else [viewer], places),
        "result": _result(game),
    }


def _seat(game: Game, player: PlayerView, humans: Sequence[int], places: dict[str, int]) -> View:
    return asdict(player) | {
        "name": game.names[player.seat - 1],
        "human": player.seat in humans,
        "souvenirs": [places[name] for name in player.souvenirs],
        "stations": [places[name] for name in player.stations],
    }


def _closed_lanes(edition: Edition, seen: BoardObservation) -> list[int]:
    """Free lanes of links that are full."""
    owned = {lane for player in seen.players for lane in player.lanes}
    most = edition.lanes_open(len(seen.players))
    full = (lanes for lanes in edition.links.values() if len(owned.intersection(lanes)) >= most)
    return [lane for lanes in full for lane in lanes if lane not in owned]


def _action(
    index: int, action: BoardAction, seen: BoardObservation, places: dict[str, int]
) -> View:
    ends = (action.souvenir, action.second_souvenir)
    return {
        "index": index,
        "kind": action.kind,
        "slot": action.slot,
        "lane": action.lane,
        "place": places.get(action.location or ""),
        "kept": action.kept,
        "paid": _payment(action, seen),
        "souvenirs": [places[name] for name in ends if name],
    }


def _payment(action: BoardAction, seen: BoardObservation) -> dict[str, int]:
    if action.kind == "claim" and action.lane is not None:
        cards = seen.edition.lanes[action.lane].length
    elif action.kind == "build_station":
        cards = len(seen.players[seen.seat - 1].stations) + 1
    elif action.kind == "pay_tunnel" and seen.tunnel:
        cards = seen.tunnel.hits
    else:
        return {}
    wilds = action.wilds or 0
    return {card: n for card, n in ((action.colour or "", cards - wilds), ("wild", wilds)) if n}


def _result(game: Game) -> View | None:
    if (result := game.result) is None:
        return None
    scores = zip(game.scores(), result.win_shares, strict=True)
    return {
        "stalled": result.end_reason == "stalled",
        "scores": [
            asdict(score) | {"parts": list(score.parts.items()), "win_share": share}
            for score, share in scores
        ],
    }
