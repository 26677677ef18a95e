"""The Card Game through `Game`, Python bots, the statistics and the command line."""

import json
import subprocess
import sys
from collections import Counter

import pytest

import sfsim
from sfsim.cli import main
from sfsim.errors import InputError

ANY_ACTION = """
class Any:
    def choose(self, observation, actions):
        assert sum(observation.hand.values()) == observation.players[observation.seat - 1].cards
        return self.random.choice(actions)
"""


@pytest.fixture(scope="module")
def run():
    return sfsim.simulate(300, edition="card_game", bots="planner", seed=1, threads=1)


def test_game_plays_the_games_of_a_run(run):
    game = sfsim.Game("card_game", 4, seed=1, game=7)
    while game.seat:
        game.apply(game.suggest("planner"))
    assert game.result.scores == run.table("players").filter(game=7)["score"].to_list()


def test_game_refuses_an_illegal_action_and_copies_are_independent():
    game = sfsim.Game("card_game", 2, seed=1)
    twin, action = game.copy(), game.legal_actions()[0]
    game.apply(action)
    with pytest.raises(InputError, match="not legal"):
        game.apply(action)
    assert (twin.seat, twin.observe(1).tickets) == (1, ())


def test_a_python_bot_plays(tmp_path):
    (tmp_path / "mine.py").write_text(ANY_ACTION)
    bots = [tmp_path / "mine.py", "planner"]
    players = sfsim.simulate(4, edition="card_game", bots=bots, players=2, seed=1).table("players")
    assert players["bot"].value_counts().sort("bot")["count"].to_list() == [4, 4]
    assert players.filter(bot="planner")["win_share"].sum() >= 3


def test_board_games_never_load_it():
    code = "import sys, sfsim; sfsim.simulate(2, bots='planner').summary(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sfsim.engine.board" in loaded
    assert not {"sfsim.engine.cards", "sfsim.bots.cards", "sfsim.games.cards"} & set(loaded)


def test_a_replay_reads_as_words(run, capsys):
    assert main(["replay", str(run.path), "--game", "0:3"]) == 0
    text = capsys.readouterr().out
    for words in ("plays a suit of", "plays a trio of", "robbing seat", "The round ends", "wins"):
        assert words in text


def test_cities_against_a_recount(run):
    wins = {(r["game"], r["seat"]): r["win_share"] for r in run.table("players").to_dicts()}
    opening = run.table("tickets").filter(turn=0).to_dicts()
    rows = run.stats("cities").to_dicts()
    assert {row["city"]: row["bonus"] for row in rows} == run.edition.rules["big_cities"]

    def share(seats):
        return sum(wins[seat] for seat in seats) / len(seats)

    for row in rows:
        dealt = {(t["game"], t["seat"]) for t in opening if row["city"] in (t["from"], t["to"])}
        won = run.table("cities").filter(location=row["location"]).select("game", "seat").rows()
        expected = {
            "dealt": len(dealt),
            "win_share_dealt": share(dealt),
            "effect": share(dealt) - share(wins.keys() - dealt),
            "won_rate": len({game for game, _ in won}) / run.games,
            "held_by_winner": share(won) * len(won) / run.games,
            "win_share_won": share(won),
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)
        assert row["effect_low"] < row["effect"] < row["effect_high"]


def test_a_planted_city_is_found():
    rules = {"big_cities": {"Miami": 300, "Dallas": 0}, "opening_tickets": 2}
    run = sfsim.simulate(1000, edition="card_game", bots="planner", rules=rules, seed=1, threads=1)
    best = run.stats("cities").row(0, named=True)
    assert (best["city"], best["flagged"]) == ("Miami", True) and best["effect"] > 0.1


def test_robberies_against_a_recount(run, capsys):
    assert main(["stats", "robberies", str(run.path), "--format", "json"]) == 0
    printed, robberies = capsys.readouterr(), run.table("robberies")
    assert f"a game has {len(robberies) / run.games:.1f} robberies" in printed.err
    assert f"each costs {robberies['lost'].mean():.1f} cards" in printed.err
    seats = run.table("players").select("game", "seat", "win_share").rows()
    rows = json.loads(printed.out)
    assert sum(row["seats"] for row in rows) == 2 * len(seats)
    for row in rows:
        times = Counter(robberies["game", "seat" if row["role"] == "robber" else "victim"].rows())
        wins = [win for game, seat, win in seats if min(times[game, seat], 10) == row["times"]]
        assert (row["seats"], row["win_share"]) == (len(wins), pytest.approx(sum(wins) / len(wins)))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("stats souvenirs {run}", "no souvenirs"),
        ("stats routes {run}", "no map"),
        ("map draw --edition card_game --out {new}.svg", "no map"),
        ("map check --edition card_game", "no map"),
        ("simulate --edition card_game --set cars=10 --out {new}", "cars"),
        ("simulate --edition card_game --set starting_wilds=5 --out {new}", "Lower starting_wilds"),
        ("simulate --edition card_game --set big_cities={{Paris=3}} --out {new}", "Paris"),
        ("simulate --edition card_game --variant no_souvenirs --out {new}", "souvenir"),
        ("simulate --edition card_game --bots planner:memory=2 --out {new}", "from 0 to 1"),
    ],
)
def test_what_makes_no_sense_is_refused(command, cause, run, tmp_path, capsys):
    assert main([word.format(run=run.path, new=tmp_path / "new") for word in command.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["cities", "robberies"])
def test_its_statistics_are_refused_on_a_board(name, capsys):
    run = sfsim.simulate(2, bots="planner", seed=1)
    assert main(["stats", name, str(run.path)]) == 2
    assert "--edition card_game" in capsys.readouterr().err
