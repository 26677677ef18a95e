"""Games and positions for the tests of analysis."""

import sfsim

POSITION = """
seat = 2
hand = { red = 2, wild = 1 }
tickets = ["Alcatraz - Twin Peaks"]
row = ["red", "blue", "blue", "green", "wild"]
spare_stacks = ["Pier 39", "Presidio"]
[[seats]]
lanes = ["Fort Mason - Alcatraz (black)"]
souvenirs = ["Alcatraz"]
cards = 4
tickets = 2
[[seats]]
lanes = []
"""


def play(game, decisions=10**6, bot="planner"):
    for _ in range(decisions):
        if game.seat is None:
            break
        game.apply(game.suggest(bot))
    return game


def views(game):
    return [game.observe(seat + 1) for seat in range(game.players)]


def each_decision(game, bot="planner"):
    while game.seat is not None:
        yield game
        game.apply(game.suggest(bot))


def from_text(folder, text, encoding="utf-8", **options):
    (folder / "table.toml").write_bytes(text.encode(encoding))
    return sfsim.Game.from_position(folder / "table.toml", **options)
