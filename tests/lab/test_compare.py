import shlex
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

import sfsim
from sfsim.cli.compare import parse_precision
from sfsim.editions.folder import load_edition, save_edition
from tests.plain_words import assert_plain

QUICK = "--bots planner --seed 1"


def by_metric(rows):
    return {row["metric"]: row for row in rows}


def test_both_sides_are_the_games_that_simulate_plays(command):
    rows = by_metric(command(f"compare --set cars=16 --games 500 {QUICK} --format json").rows)
    before = sfsim.simulate(500, bots="planner", seed=1)
    after = sfsim.simulate(500, bots="planner", seed=1, rules={"cars": 16})
    change = after.table("games")["turns"].cast(pl.Float64) - before.table("games")["turns"]
    turns = rows["turns"]
    assert turns["difference"] == pytest.approx(change.mean())
    assert turns["high"] - turns["low"] == pytest.approx(2 * 1.965 * change.std() / 500**0.5, 0.001)
    assert (turns["changed"], turns["verdict"]) == (True, "lower")
    for side, run in (("baseline", before), ("variant", after)):
        shares = run.stats("seats")["win_share"]
        assert rows["win_share_seat_3"][side] == pytest.approx(shares[2])
        assert rows["seat_spread"][side] == pytest.approx(shares.max() - shares.min())


def test_a_variant_that_changes_nothing(command):
    done = command(f"compare --set cars=20 --games 100 {QUICK} --format json")
    assert {(r["difference"], r["low"], r["high"], r["changed"]) for r in done.rows} == {
        (0, 0, 0, False)
    }
    assert "nothing changes" in done.err
    elsewhere = sfsim.compare({"cars": {2: 9, 4: 20}}, games=2, bots="planner", seed=1)
    assert "nothing changes" in elsewhere.summary()


def test_a_change_that_was_never_seen_keeps_an_interval():
    result = sfsim.compare({"hand_limit": 600}, games=100, bots="planner", seed=1)
    shares = result.table().filter(unit="share")
    assert (shares["difference"] == 0).all()
    assert (shares["high"] > 0.01).all()
    assert "no clear change in how fair, long or close" in result.summary()
    assert "Each seat's wins move by at most 4 games in a hundred" in result.summary()


def test_several_variants_and_counts_have_one_verdict_each():
    variants = [{"seat_points": [0, 12]}, "three_cards"]
    result = sfsim.compare(variants, players=[2, 3], games=600, bots="planner", seed=1)
    assert result.table().select("name", "players").n_unique() == 4
    handicap, cards = result.findings
    assert handicap.startswith("The second player gets 12 extra points: the game gets less fair")
    assert cards.startswith("Three cards a turn: ")
    assert "The game gets shorter. With three players, the length of a game goes from" in cards
    assert "The rule: A player who draws takes 3 cards (usually 2)." in result.summary()
    assert "Played by planner, a bot that only follows its tickets." in result.summary()
    assert_plain(result.summary())


def test_another_variant_as_the_baseline_mirrors_the_comparison():
    common = {"games": 200, "bots": "planner", "seed": 1, "players": 2}
    one = sfsim.compare("three_cards", baseline="no_souvenirs", **common).table()
    other = sfsim.compare("no_souvenirs", baseline="three_cards", **common).table()
    assert one["low"].to_list() == pytest.approx((-other["high"]).to_list())
    assert one.filter(metric="souvenir_points")["baseline"].item() == 0


def test_two_versions_of_a_board(command, tmp_path):
    board = load_edition()
    dearer = [replace(ticket, points=ticket.points + 5) for ticket in board.tickets[1:]]
    save_edition(board, tmp_path / "v1")
    save_edition(replace(board, tickets=tuple(dearer)), tmp_path / "v2")
    done = command(f"compare --edition v2 --baseline v1 --games 200 {QUICK} --format json")
    assert by_metric(done.rows)["ticket_points"]["verdict"] == "higher"
    assert done.rows[0]["name"] == "v2" and "baseline 'v1'" in done.err
    assert "baseline 'v1'" in command(f"compare v2 --edition v1 --games 2 {QUICK}").out


def test_a_mixed_line_up_in_the_card_game(command):
    done = command(
        "compare --edition card_game --set cards_per_colour=8 --bots planner,random --games 200 "
        "--seed 1 --format json"
    )
    rows = by_metric(done.rows)
    shares = [rows[f"win_share_bot_{bot}"]["variant"] for bot in ("planner", "random")]
    assert shares[0] > shares[1]
    assert sum(shares) == pytest.approx(1)
    assert rows["turns"]["verdict"] == "lower"


def test_stalls_are_announced(command):
    done = command(f"compare --set cars=90 --games 60 {QUICK}")
    assert done.status == 0
    assert done.out.splitlines()[1].startswith("  WARNING: 60 of 60 games stalled with four")


def test_precision_sets_the_number_of_games(command):
    rows = command(f"compare three_cards --precision 2.5 --players 2 {QUICK} --format json").rows
    seat = by_metric(rows)["win_share_seat_1"]
    assert 0.018 < (seat["high"] - seat["low"]) / 2 <= 0.025


@pytest.mark.parametrize(
    ("text", "share"), [("0.5", 0.005), ("0.5%", 0.005), ("0.005", 0.005), ("0.05%", 0.0005)]
)
def test_precision_as_people_write_it(text, share):
    assert parse_precision(text) == pytest.approx(share)


@pytest.mark.parametrize("games", [1, 10])
def test_too_few_games_give_no_finding(games):
    result = sfsim.compare({"cars": 10}, games=games, bots="planner", seed=1)
    assert not result.table()["changed"].any()
    assert result.findings == ["Everyone starts with 10 cars: too few games to say."]


def test_the_page_keeps_names_as_text_and_its_command_repeats_it(command, tmp_path):
    (tmp_path / "v.toml").write_text('name = "=<b>$x$ | [bold]"\ncars = 15')
    first = command("compare v.toml --games 100 --players 2 --bots planner --out page")
    assert "=<b>$x$ | [bold]" in first.out
    assert "<b>$x$" not in (tmp_path / "page/index.html").read_text()
    assert len(list((tmp_path / "page/figures").glob("*.svg"))) == 4
    lines = (tmp_path / "page/README.md").read_text().splitlines()
    again = shlex.split(next(line for line in lines if "sfsim compare" in line))
    assert command(shlex.join(again[1:])).status == 2
    assert command(shlex.join(again[1 : again.index("--out")])).out == first.out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--set carz=3", "Did you mean 'cars'"),
        ("no_souvenir", "Did you mean 'no_souvenirs'"),
        ("--set starting_hand=12 --players 2,4", "'starting_hand = 12' cannot be played"),
        ("--players 2,7", "not 7"),
        ("--baseline card_game", "different games"),
        ("--games 10 --precision 1", "not both"),
        ("--precision lots", "such as 0.5%"),
        ("--bots planner,random --players 2,3", "2 bots were named for 3 players"),
    ],
)
def test_bad_input_is_refused_before_any_play(command, tmp_path, options, words):
    done = command(f"compare {options} --out page")
    assert (done.status, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert words in done.err
    assert "Comparing" not in done.err


def test_the_manuals_variant_file_can_be_played(command, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/house-rules.md").read_text("utf-8")
    (tmp_path / "v.toml").write_text(manual.split("```toml")[1].split("```")[0])
    rows = command(f"compare v.toml --games 100 {QUICK} --format json").rows
    assert rows[0]["name"] == "Dearer ferry"
    assert by_metric(rows)["turns"]["verdict"] == "lower"
