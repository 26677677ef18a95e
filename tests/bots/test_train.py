from pathlib import Path

import pytest

import sfsim
from sfsim.bots.catalogue import load_bot
from sfsim.editions.folder import load_edition

QUICK = "train --like strategist --against planner --players 2 --seed 1 --format json"


def weights(source):
    return load_bot(source, load_edition(), 2).weights


def test_training_makes_a_stronger_bot(command):
    (row,) = command(f"{QUICK} --against strategist --games 100k --test-games 2k --out a.toml").rows
    assert row["low"] > 0.55
    assert command("simulate --bots a.toml --games 10").status == 0


def test_the_same_weights_from_python_on_any_threads_and_fixed_ones_stay(command):
    line = f"{QUICK} --games 3000 --test-games 2 --fix wild --threads 1 --out 1.toml"
    given = {"like": "strategist", "against": "planner", "players": 2, "seed": 1, "fix": "wild"}
    result = sfsim.train("3.toml", games=3000, test_games=2, threads=3, **given)
    assert result.table().to_dicts() == command(line).rows
    assert Path(result).read_text() == Path("1.toml").read_text()
    start, trained = weights("strategist"), weights("1.toml")
    assert (trained["wild"], trained["draw"] != start["draw"]) == (start["wild"], True)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--out taken.toml", "--overwrite"),
        ("--out bot.txt", ".toml"),
        ("--out a.toml --like random", "no weights"),
        ("--out a.toml --against planer", "planner"),
        ("--out a.toml --fix wlid", "'wild'"),
        ("--out a.toml --taste souvenir=2", "'souvenirs'"),
        ("--out a.toml --players 5", "nearest is 4"),
        ("--out a.toml --games 5", "nearest is 48"),
        ("--out a.toml --edition usa,card_game", "one kind"),
    ],
)
def test_bad_input(command, options, told):
    Path("taken.toml").write_text("# mine")
    outcome = command(f"{QUICK} {options}")
    assert (outcome.status, told in outcome.err) == (2, True)
    assert [path.read_text() for path in Path().iterdir()] == ["# mine"]
