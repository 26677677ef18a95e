from dataclasses import replace

import pytest

from sfsim.editions.folder import load_edition, save_edition
from sfsim.editions.variants import load_variant, variant_text

BOARD = load_edition("new_york")
LINK = next(numbers for numbers in BOARD.links.values() if len(numbers) == 2)
MARKED = replace(
    BOARD,
    lanes=tuple(replace(lane, tunnel=at in LINK) for at, lane in enumerate(BOARD.lanes)),
    tickets=(replace(BOARD.tickets[0], long=True), *BOARD.tickets[1:]),
)


@pytest.fixture
def edited(tmp_path):
    def edit(heading, item, change):
        ends = [BOARD.location_names[at] for at in (item.start, item.end)]
        (tmp_path / "v.toml").write_text(f"[[{heading}]]\nbetween = {ends}\n{change}")
        variant = load_variant(tmp_path / "v.toml")
        (tmp_path / "saved.toml").write_text(variant_text(variant), "utf-8")
        assert load_variant(tmp_path / "saved.toml") == variant
        return variant.apply(MARKED)

    return edit


@pytest.mark.parametrize(
    ("edition", "last_columns"), [(BOARD, ["ferries", "points"]), (MARKED, ["tunnel", "long"])]
)
def test_the_columns_are_written_only_where_used(edition, last_columns, tmp_path):
    save_edition(edition, tmp_path)
    assert load_edition(tmp_path) == edition
    texts = [(tmp_path / f"{name}.csv").read_text("utf-8") for name in ("routes", "tickets")]
    assert [text.splitlines()[0].split(",")[-1] for text in texts] == last_columns


def test_a_lane_edit_keeps_a_tunnel_unless_it_says_otherwise(edited):
    lanes = ", ".join(f'{{length = 1, colour = "red"{s}}}' for s in ("", ", tunnel = false", ""))
    edition = edited("lanes", BOARD.lanes[LINK[0]], f"lanes = [{lanes}]")
    assert [edition.lanes[at].tunnel for at in (*LINK, -1)] == [True, False, True]


def test_a_lane_edit_can_make_a_tunnel(edited):
    change = 'lanes = [{length = 1, colour = "red", tunnel = true}]'
    assert edited("lanes", BOARD.lanes[-1], change).lanes[-1].tunnel


def test_a_ticket_edit_keeps_or_sets_long(edited):
    first, second = MARKED.tickets[:2]
    assert edited("tickets", first, "points = 30").tickets[0] == replace(first, points=30)
    assert edited("tickets", second, "long = true").tickets[1] == replace(second, long=True)
