"""A variant as a dict, and an edition from data frames."""

import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import sfsim
from sfsim.editions.folder import load_edition

EXAMPLES = Path(__file__).parents[2] / "tests/maps/samples/clean"
VARIANT = """name = "Mine"
cars = 18
[[tickets]]
between = ["Alcatraz", "Sunset"]
points = 9
[[lanes]]
between = ["Alcatraz", "Presidio"]
lanes = [{ length = 3, colour = "red" }]
[[locations]]
name = "Presidio"
souvenir_site = true
"""


def test_a_dict_is_the_variant_that_its_file_is(tmp_path):
    (tmp_path / "mine.toml").write_text(VARIANT)
    rule, from_file = tomllib.loads(VARIANT), sfsim.export_map(variant=tmp_path / "mine.toml")
    assert from_file != load_edition()
    assert sfsim.simulate(1, bots="planner", variant=rule).edition == from_file
    assert sfsim.Game(variant=[{"cars": 5}, rule], seed=1).edition == from_file
    unnamed = {key: value for key, value in rule.items() if key in ("cars", "lanes")}
    sides = sfsim.compare([rule, unnamed], bots="planner", games=2).variants
    assert [side.name for side in sides] == ["Mine", "cars = 18, 1 of its lanes edited"]
    assert sides[0].edition == from_file


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"car": 18}, "Did you mean 'cars'"),
        ({"tickets": [{"between": ["Alcatraz", "Sunsett"], "points": 3}]}, "Did you mean 'Sunset'"),
        ({"lanes": [{"between": ["Alcatraz"], 3: 4}]}, "Unknown key '3'"),
        ({"locations": "Presidio"}, "Expected a table"),
    ],
)
def test_a_wrong_dict_is_refused(rule, words):
    with pytest.raises(sfsim.InputError, match=words):
        sfsim.simulate(1, variant=rule)


@pytest.mark.parametrize(
    "read",
    [pl.read_csv, pl.scan_csv, pd.read_csv, lambda path: pd.read_csv(path, index_col=[0, 1])],
    ids=["polars", "lazy", "pandas", "indexed"],
)
def test_frames_give_the_edition_that_their_files_do(read):
    tables = EXAMPLES / "routes.csv", EXAMPLES / "tickets.csv"
    assert sfsim.import_map(*map(read, tables)) == sfsim.import_map(*tables)


@pytest.mark.parametrize("name", ["san_francisco", "london", "europe"])
@pytest.mark.parametrize("pandas", [False, True])
def test_an_editions_frames_make_it_again(name, pandas):
    board = sfsim.export_map(name)
    tables = {
        table: board.table(table, pandas=pandas) for table in ("routes", "tickets", "locations")
    }
    again = sfsim.import_map(**tables, like=name, name=board.name)
    assert (again.locations, again.lanes, again.tickets) == (
        board.locations,
        board.lanes,
        board.tickets,
    )


def test_gaps_lists_and_commas_in_a_frame_and_playing_the_result(tmp_path):
    names = ["Ash, Upper", "Birch", "Cedar", "Dale", "Elm"]
    routes = pd.DataFrame(
        {
            "from": names,
            "to": np.roll(names, 1),
            "length": [2.0, 3.0, 1.0, 2.0, 4.0],
            "colour": [["red", "blue"], "green", None, "black", "orange"],
            "ferries": pd.array([None, 1, None, None, None], "Int64"),
        }
    )
    tickets = pd.DataFrame({"from": names, "to": np.roll(names, 2), "points": [np.nan, 4, 5, 6, 7]})
    board = sfsim.import_map(routes, tickets, rules={"cars": 5}, out=tmp_path / "ring")
    assert [lane.colour for lane in board.lanes[:4]] == ["red", "blue", "green", "grey"]
    assert (board.locations[0].name, board.lanes[2].ferries) == ("Ash, Upper", 1)
    assert any("priced 1 ticket" in note for note in board.notes)
    run = sfsim.simulate(2, edition=board, players=2, bots="planner")
    assert run.edition == board == load_edition(tmp_path / "ring")

    routes.loc[1, "length"] = 2.5
    with pytest.raises(sfsim.InputError, match="The routes frame, line 3"):
        sfsim.import_map(routes, tickets)
