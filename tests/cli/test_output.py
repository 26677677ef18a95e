"""What simulate, stats and replay print."""

import csv
import json
import re
from pathlib import Path

import polars as pl
import pytest

FIELDS = {
    "seats": "seat games win_share low high mean_score",
    "tickets": "ticket from to points dealt win_share_dealt low high keep_rate completion_rate "
    "win_share_kept",
    "souvenirs": "seat location placed win_share low high causal",
}


def test_the_summary_fits_a_screen_and_its_next_commands_work(command):
    played = command("simulate --bots expert --games 3k --seed 1")
    lines = played.out.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert lines[0] == "Going first helps: the first player wins 32% of games. Fair would be 25%."
    assert "3,000 games of Ticket to Ride: San Francisco, 4 × expert, seed 1." in lines
    for heading in (
        "The opening tickets",
        "Favourite places",
        "The deck runs dry in 7",
        "Played by",
    ):
        assert any(line.startswith(heading) for line in lines)
    assert re.search(r"seat 1 +\d+\.\d%  \(\d+\.\d to \d+\.\d\)", played.out)
    assert len(list(Path("runs").iterdir())) == 1
    suggested = [line.removeprefix("  sfsim ") for line in lines if line.startswith("  sfsim ")]
    assert [line.split()[0] for line in suggested] == ["stats", "replay", "report"]
    assert [command(line).status for line in suggested[:2]] == [0, 0]


@pytest.mark.parametrize("name", FIELDS)
def test_the_four_formats_agree(command, planner_run, name):
    as_json, as_csv, markdown, table = (
        command(f"stats {name} {planner_run} --format {form}")
        for form in ("json", "csv", "markdown", "table")
    )
    rows = as_json.rows
    assert set(FIELDS[name].split()) <= set(rows[0])
    for row, cells in zip(rows, csv.DictReader(as_csv.out.splitlines()), strict=True):
        for key, value in row.items():
            text = cells[key]
            assert value == (text if isinstance(value, str) else json.loads(text or "null"))
    assert "4 × planner" in as_json.err == as_csv.err
    for shown in (markdown, table):
        assert "4 × planner" in shown.out
        body = shown.out.splitlines()[2 if shown is markdown else 4 :]
        for row, line in zip(rows, body, strict=False):
            assert ("-" if row.get("placed", 30) < 30 else f"{row['high']:.1%}") in line
    assert sum(line.startswith("| ") for line in markdown.out.splitlines()) == len(rows) + 2


def test_a_users_text_stays_text(command):
    Path("odd.toml").write_text('name = "=[red]|<b>\\u001b[2J\\nx"\nlike = "planner"')
    played = command("simulate --games 4 --bots odd.toml,random --seed 1 --out run")
    shown = {
        form: command(f"stats bots run --format {form}") for form in ("table", "markdown", "csv")
    }
    for outcome in (played, command("replay run"), *shown.values()):
        assert outcome.status == 0
        assert "\x1b" not in outcome.out + outcome.err
    assert r"=[red]|<b>\x1b[2J\nx" in shown["table"].out
    assert r"=\[red\]\|&lt;b&gt;" in shown["markdown"].out
    assert "'=[red]" in shown["csv"].out


def test_replay_lines(command, planner_run):
    printed = command(f"replay {planner_run} --game 198:202 --format jsonl").out
    lines = [json.loads(line) for line in printed.splitlines()]
    assert sorted({line["game"] for line in lines}) == [198, 199, 200, 201]
    assert all(set(line["state"]) >= {"hands", "row", "deck", "discard"} for line in lines)
    game = [line for line in lines if line["game"] == 200]
    assert [(game[at]["action"], game[at]["seat"]) for at in (0, -1)] == [
        ("deal", None),
        ("end", None),
    ]
    players = pl.read_parquet(planner_run / "players/*.parquet").filter(game=200)
    claims = pl.read_parquet(planner_run / "claims/*.parquet").filter(game=200)
    assert game[-1]["scores"] == players["score"].to_list()
    assert game[-1]["win_shares"] == players["win_share"].to_list()
    replayed = [(x["turn"], x["seat"], x["lane"]) for x in game if x["action"] == "claim"]
    assert replayed == sorted(claims.select("turn", "seat", "lane").rows())


def test_a_readable_replay(command, planner_run):
    text = command(f"replay {planner_run} --game 7").out
    scores = pl.read_parquet(planner_run / "players/*.parquet").filter(game=7)["score"]
    assert text.startswith("Game 7 of Ticket to Ride: San Francisco, seed 5")
    assert re.search(r"turn \d+  seat \d claims .+ – .+ with \d", text)
    assert list(map(int, re.findall(r"scores (-?\d+)", text))) == scores.to_list()


def test_a_replay_puts_no_article_before_a_places_own(command, planner_run):
    text = command(f"replay {planner_run} --game 0:4").out
    assert "taking the souvenir at The Embarcadero" in text
    assert "the the " not in text.lower()


def test_a_bot_that_remembers_between_games_gets_no_false_replay(command):
    Path("moody.py").write_text(
        "import random\nchance = random.Random(1)\n"
        "class Moody:\n    def choose(self, seen, actions): return chance.choice(actions)"
    )
    assert command("simulate --games 1 --bots moody.py --seed 1 --out run").status == 0
    failed = command("replay run --bots moody.py")
    assert (failed.status, failed.out) == (1, "")
    assert "went differently" in failed.err
