"""Playing games on the engine and handing them to the referee."""

import json

import numpy as np

from sfsim.bots.catalogue import load_bot
from sfsim.games.interface import MISSING
from sfsim.games.play import Batch, play_batch, step_through
from sfsim.games.registry import open_engine
from tests.board_referee.referee import check_tables, referee

_LONGEST_GAME = 20_000


def play_and_referee(edition, bot_names, games=1, seed=0):
    """Referee each game's replay, and the rows that bulk play gives for the same deal."""
    players = len(bot_names)
    engine = open_engine(edition, players)
    bots = [load_bot(name, edition, players) for name in bot_names]
    seatings = np.array([np.roll(np.arange(players), game) for game in range(games)])
    batch = Batch(bots, seed, 0, np.arange(games), seatings)
    replays = [_replay(engine, batch, game) for game in range(games)]
    rows = play_batch(engine, batch)
    for game, lines in enumerate(replays):
        check_tables(referee(edition, players, lines), _stored(engine, rows, game))
    return replays


def _replay(engine, batch, game):
    position = engine.start(batch.seed, game)
    lines = [{"turn": 0, "seat": None, "action": "deal", "state": position.snapshot()}]
    for line in step_through(position, batch, game):
        lines.append({**line, "state": position.snapshot()})
        assert len(lines) < _LONGEST_GAME, "the game does not end"
    result = {"scores": position.result.scores, "win_shares": position.result.win_shares}
    lines.append({**lines[0], **result, "action": "end", "turn": lines[-1]["turn"]})
    lines[-1]["state"] = position.snapshot()
    return json.loads(json.dumps(lines))


def _stored(engine, rows, game):
    return {
        table: [
            {column.name: _value(column, cell) for column, cell in zip(columns, row, strict=True)}
            for row in rows[table].T.tolist()
            if row[0] == game
        ]
        for table, columns in engine.tables.items()
    }


def _value(column, cell):
    if column.kind == "label":
        return column.labels[cell]
    if column.kind == "share":
        return 1 / cell if cell else 0
    return None if column.kind == "optional" and cell == MISSING else cell
