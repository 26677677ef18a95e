import re
from pathlib import Path

import pytest

import sfsim

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()


@pytest.mark.parametrize(("language", "file"), [("toml", "hoarder.toml"), ("python", "greedy.py")])
def test_the_manuals_example_beats_random(command, language, file):
    Path(file).write_text(re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert command(f"simulate --bots {file},random --games 20 --seed 1 --out run").status == 0
    best = command("stats bots run --format json").rows[0]
    assert (best["bot"], best["win_share"] > 0.7) == (Path(file).stem, True)


@pytest.mark.parametrize(
    ("body", "told"), [("return 'resign'", "chose 'resign'"), ("return 1 / 0", "ZeroDivisionError")]
)
def test_a_faulty_bot_is_named_with_its_game_and_move(command, body, told):
    Path("faulty.py").write_text(
        f"class Bot:\n    def choose(self, seen, actions):\n        {body}"
    )
    outcome = command("simulate --bots faulty.py,random --games 1 --out run")
    assert outcome.status == 2
    assert "The bot faulty, in game 0, turn 0, seat 1" in outcome.err
    assert told in outcome.err


def test_a_misspelt_weight_is_refused(command):
    Path("mine.toml").write_text("[weights]\ntoken_nwo = 2\n")
    outcome = command("simulate --bots mine.toml --games 1")
    assert (outcome.status, "Did you mean 'token_now'?" in outcome.err) == (2, True)


@pytest.mark.parametrize("bot", ["planner", "expert"])
def test_a_bot_copes_when_its_advice_is_ignored(bot):
    for seed in range(20):
        game = sfsim.Game(players=3, seed=seed)
        while game.result is None:
            advice = [game.suggest(bot), game.suggest("random"), game.suggest(bot)]
            assert set(advice) <= set(game.legal_actions())
            game.apply(advice[(seed + game.turn) % 3])


def test_bots_lists_the_ladder_and_each_ones_weights(command):
    names = {row["bot"] for row in command("bots --format json").rows}
    styles = {"rusher", "collector", "blocker"}
    assert names == {"random", "planner", *styles, "expert", "master", "grandmaster", "search"}
    weights = {
        r["weight"]: r["value"] for r in command("bots search:rollouts=9 --format json").rows
    }
    assert weights["rollouts"] == 9
