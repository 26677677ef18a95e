import re
from pathlib import Path

import pytest

from sfsim.editions.board_edits import LinkEdit, NewLane, TicketEdit
from sfsim.editions.explaining.changes import explain
from sfsim.editions.folder import load_edition
from sfsim.editions.variants import (
    Variant,
    built_in_sheet,
    built_in_variants,
    resolve_edition,
    variant_text,
)

FEW = "--bots planner --games 200 --seed 1 --threads 1"


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


def printed(tab, file):
    """Its text, once it is known to fill one page of either size."""
    tab.goto(Path(file).resolve().as_uri())
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=size))) == 1
    return tab.inner_text("body")


def test_a_sheet_has_the_rules_and_a_measured_figure(command, tab):
    done = command(
        f"rules --variant late_seat_card --set seat_points=[0,0,30] --sheet s.html {FEW}"
    )
    text = printed(tab, "s.html")
    assert "Everyone but the first player gets 1 extra card at the start." in text
    assert "3 players\nThe third player gets 30 extra points." in text
    assert "The third player gets 30 extra points." in done.out
    assert "to offset going later" not in text and "planner" in text
    shares = tab.locator("svg").nth(1).get_attribute("aria-label")
    before, after = map(int, re.search(r"3rd, (\d+) before and (\d+) after", shares).groups())
    assert before < 40 and after > 90


def test_a_whole_new_deck_and_many_rules_still_fit(command, tab):
    board = load_edition("usa_1910")
    names = board.location_names
    tickets = [TicketEdit((names[t.start], names[t.end]), t.points + 1) for t in board.tickets]
    lanes = [
        LinkEdit((names[a], names[b]), (NewLane(2, "grey", 1),)) for a, b in [*board.links][:9]
    ]
    rules = {"cars": 20, "hand_limit": 20, "seat_points": [0, 1, 2, 3, 4], "seat_cards": [0, 1, 2]}
    variant = Variant("Big", "Long. " * 200, rules, tuple(tickets), tuple(lanes))
    Path("big.toml").write_text(variant_text(variant), "utf-8")
    command(f"rules --edition usa_1910 --variant big.toml --sheet s.html {FEW}")
    text = printed(tab, "s.html")
    assert all(board.label(ticket) in text for ticket in board.tickets)
    strips = tab.locator("svg[aria-label*='each ticket']")
    assert [re.search(r"(\d) players", s.text_content())[1] for s in strips.all()] == [*"2345"]


def test_all_house_rules_at_once_fit_and_a_name_stays_text(command, tab):
    Path("odd.toml").write_text('name = "<script>alert(1)</script> & {{ 7 }}"\ncars = 19')
    names = [name for name in built_in_variants() if name != "no_souvenirs"]
    variants = " ".join(f"--variant {name}" for name in ["odd.toml", *names])
    command(f"rules {variants} --no-figure --sheet s.html")
    assert printed(tab, "s.html").startswith("<script>alert(1)</script> & {{ 7 }}")
    assert tab.locator("script, svg").count() == 0


def test_only_a_sheet_is_replaced_and_only_when_asked(command):
    again = "rules --variant hand_limit --no-figure --sheet"
    assert command(f"{again} s.html").status == 0
    assert (
        "Add --overwrite to replace it, or give another --sheet" in command(f"{again} s.html").err
    )
    assert command(f"{again} s.html --overwrite").status == 0
    Path("mine.html").write_text("<p>Mine")
    assert command(f"{again} mine.html --overwrite").status == 2
    assert Path("mine.html").read_text() == "<p>Mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--sheet s.html", "Give --variant or --set"),
        ("--variant hand_limit --sheet s.pdf", "--sheet names a file"),
        ("--variant hand_limit --games 500", "Add --sheet"),
        ("--set starting_hand=90 --no-figure --sheet s.html", "cards"),
        ("--set players=[5] --sheet s.html", "Add --no-figure"),
    ],
)
def test_bad_input(command, tmp_path, arguments, words):
    done = command(f"rules {arguments}")
    assert done.status == 2 and words in done.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [name for name in built_in_variants() if built_in_sheet(name)])
def test_a_shipped_sheet_tells_its_variant_in_three_sentences(command, tab, name):
    command(f"rules --variant {name} --sheet s.html")
    text, words = printed(tab, "s.html"), explain(load_edition(), resolve_edition(variant=name))
    assert "players like master" in text
    for players, own in words.by_players.items():
        assert len([*words.always, *own]) <= 3
        assert "\n".join([f"{players} players", *own]) in text
    assert all(f"{t.name}\n{t.old} → {t.new}" in text for t in words.tickets)
