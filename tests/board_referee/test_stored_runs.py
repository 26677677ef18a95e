"""From the command line to the referee: replays, and the tables as they lie on disk."""

import json
from itertools import groupby

import polars as pl
import pytest

from sfsim.cli import main
from sfsim.editions.folder import load_edition
from tests.board_referee.referee import check_tables, referee


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (4, "--bots planner,random,planner,random"),
        (2, "--bots planner --set souvenir_placement=random --set seat_points=[0,3]"),
        (5, "--bots planner,expert,random,expert,planner --edition europe"),
        (3, "--bots planner --edition london --variant most_tickets"),
        (4, "--bots random --edition new_york --set cars=60"),
    ],
)
def test_a_runs_tables_agree_with_its_replays(players, options, tmp_path, capsys):
    run, games = tmp_path / "run", 12
    command = f"simulate --games {games} --players {players} --seed 7 --threads 1 {options}"
    assert main([*command.split(), "--out", str(run)]) == 0
    capsys.readouterr()
    assert main(["replay", str(run), "--game", f"0:{games}", "--format", "jsonl"]) == 0
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    replays = {game: list(group) for game, group in groupby(lines, lambda line: line["game"])}
    assert list(replays) == list(range(games))
    for game, replay in replays.items():
        expected = referee(load_edition(run / "edition"), players, replay)
        stored = {
            table: pl.read_parquet(run / table / "*.parquet").filter(game=game).to_dicts()
            for table in expected
        }
        check_tables(expected, stored)
