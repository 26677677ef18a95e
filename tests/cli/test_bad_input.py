"""Bad input exits 2 with its cause and remedy, before anything is written."""

from pathlib import Path

import pytest

from sfsim.cli.options import parse_count


@pytest.mark.parametrize(
    ("options", "cause", "remedy"),
    [
        ("--players 5", "not 5", "nearest is 4"),
        ("--players 0", "not 0", "nearest is 2"),
        ("--players four", "--players", "integer"),
        ("--games 0", "not '0'", "1 or more"),
        ("--games -5", "not '-5'", "1 or more"),
        ("--games 1.5", "not '1.5'", "whole number"),
        ("--games lots", "not 'lots'", "250k"),
        ("--games 1e30", "games must be", "nearest is"),
        ("--bots planer", "'planer'", "Did you mean 'planner'"),
        ("--bots planner,random --players 3", "2 bots were named for 3", "one a seat"),
        ("--bots planner,,random", "empty entry", "A,B"),
        ("--bots absent.py", "no bot file absent.py", "Check the path"),
        ("--edition londn", "'londn'", "Did you mean 'london'"),
        ("--variant cheap_wild", "'cheap_wild'", "Did you mean 'cheap_wilds'"),
        ("--set car=18", "'car'", "Did you mean 'cars'"),
        ("--set cars", "'cars'", "KEY=VALUE"),
        ("--set cars=-1", "not -1", "nearest is"),
        ("--set souvenir_placement=randon", "'randon'", "Did you mean 'random'"),
        ("--set starting_hand=30", "starting_hand", "cards"),
        ("--seed -1", "not -1", "nearest is 0"),
        ("--threads 0", "not 0", "nearest is 1"),
        ("--tables claim", "'claim'", "Did you mean 'claims'"),
        ("--resume", "--resume needs --out", "folder"),
        ("--resume --out absent", "no run in absent", "Check --out"),
        ("--resume --overwrite --out new", "--resume keeps", "only one"),
        ("--gmaes 5", "--gmaes", "--games"),
    ],
)
def test_simulate(command, options, cause, remedy):
    refused = command(f"simulate {options}")
    assert (refused.status, refused.out) == (2, "")
    assert cause in refused.err
    assert remedy in refused.err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("out", ["mine", "mine/notes.txt", "mine/notes.txt/run"])
@pytest.mark.parametrize("option", ["", "--overwrite", "--resume"])
def test_an_out_that_is_not_a_run_is_never_touched(command, out, option):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("mine")
    refused = command(f"simulate --games 5 --out {out} {option}")
    assert refused.status == 2
    assert "--out" in refused.err
    assert [path.read_text() for path in Path("mine").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("line", "cause", "remedy"),
    [
        ("simulate --out run", "already holds a run", "--overwrite"),
        ("stats seats rum", "no run in rum", "Did you mean 'run'"),
        ("stats seats run/players", "no run in run/players", "'run'"),
        ("stats seat run", "'seat'", "Did you mean 'seats'"),
        ("stats seats run --by ticket", "no breakdown", "Leave out --by"),
        ("stats souvenirs run --by tickets", "'tickets'", "Did you mean 'ticket'"),
        ("stats seats run --format xml", "'xml'", "markdown"),
        ("replay rum", "no run in rum", "Did you mean 'run'"),
        ("replay run --game 600", "no game 600", "0 to 599"),
        ("replay run --game 590:601", "no game 600", "0 to 599"),
        ("replay run --game -1", "not '-1'", "0 to 599"),
        ("replay run --game 5:5", "no consecutive games", "0:200"),
    ],
)
def test_commands_on_a_run(command, planner_run, line, cause, remedy):
    Path("run").symlink_to(planner_run)
    refused = command(line)
    assert (refused.status, refused.out) == (2, "")
    assert cause in refused.err
    assert remedy in refused.err


@pytest.mark.parametrize(
    ("options", "name", "cause"),
    [
        ("--tables claims", "tickets", "no tickets table"),
        ("--tables claims", "souvenirs", "no placements table"),
        ("--set souvenir_placement=none", "souvenirs", "no spare stacks"),
        ("--edition usa", "souvenirs", "no souvenirs"),
    ],
)
def test_a_statistic_that_the_run_cannot_give(command, options, name, cause):
    assert command(f"simulate --games 3 --bots planner --out run {options}").status == 0
    refused = command(f"stats {name} run")
    assert refused.status == 2
    assert cause in refused.err


@pytest.mark.parametrize("text", ["1000000", "1_000_000", "1,000,000", "1e6", "1M", "1000k", "1m"])
def test_ways_to_write_a_million(text):
    assert parse_count(text) == 10**6


@pytest.mark.parametrize(
    "line",
    [
        "rules --edition ~maps/x",
        "rules --variant ~maps/x.toml",
        "simulate --bots ~maps/x.toml",
        "stats seats ~maps/x",
        "review ~maps/x",
        "advise --position ~maps/x",
        "compare ~maps/x",
    ],
)
def test_a_tilde_that_is_no_users_home_is_part_of_the_name(command, line):
    refused = command(line)
    assert refused.status == 2 and "~maps/x" in refused.err


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("advise --position given.toml", "seat = HUGE"),
        ("advise --position given.toml", "seat = 0xHUGE"),
        ("advise --position given.toml", 'seat = "HUGE"\n[[seats]]\n[[seats]]'),
        ("simulate --bots given.toml", "[players.HUGE]"),
        ("simulate --bots search:rollouts=HUGE", ""),
        ("rules --set cars=0xHUGE", ""),
    ],
)
def test_a_number_of_5000_digits(command, line, text):
    Path("given.toml").write_text(text.replace("HUGE", "9" * 5000))
    assert command(line.replace("HUGE", "9" * 5000)).status == 2
