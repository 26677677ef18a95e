import os
from dataclasses import replace

import pytest

from sfsim.editions.folder import built_in_editions, load_edition, save_edition
from sfsim.errors import InputError
from tests.boards import largest_board

ROUTES = "from,to,length,colour\nA,B,1,red\nB,C,2,grey\n"
TICKETS = "from,to,points\nA,C,3\n"


@pytest.fixture
def folder(tmp_path):
    def write(header, name="mine", **tables):
        (tmp_path / name).mkdir()
        (tmp_path / name / "edition.toml").write_text(header, "utf-8")
        for table, text in tables.items():
            (tmp_path / name / f"{table}.csv").write_text(text, "utf-8")
        return tmp_path / name

    return write


def odd_board():
    names = ["=1+1", "'=x", "-A-", "@b", 'a, "b"; c|d', "<b>&", "Total", "to", "#1", "12", "St. X"]
    names += ["St X", "\x1b[31m", "x - y", "None"]
    edition = load_edition("new_york")
    places = [replace(p, name=name) for p, name in zip(edition.locations, names, strict=True)]
    own = {"blue": "b", "green": "any", "black": "=x", "pink": "red/white", "orange": "7"}
    return replace(
        edition,
        name='The "odd" one\\',
        rules={**edition.rules, "colours": [*own.values(), "red"]},
        locations=(replace(places[0], x=-1e-7, y=1 / 3), *places[1:]),
        lanes=tuple(replace(n, colour=own.get(n.colour, n.colour)) for n in edition.lanes),
    )


@pytest.mark.parametrize(
    "edition",
    [*map(load_edition, built_in_editions()), largest_board(), odd_board()],
    ids=lambda edition: edition.name,
)
def test_a_saved_edition_reads_back_equal_and_without_remark(edition, tmp_path, caplog):
    save_edition(edition, tmp_path)
    assert load_edition(tmp_path) == edition
    assert not caplog.messages


def test_a_name_is_not_saved_as_a_formula(tmp_path):
    save_edition(odd_board(), tmp_path)
    assert "\n'=1+1,-1e-07," in (tmp_path / "locations.csv").read_text("utf-8")


def test_a_folder_saved_again_by_a_spreadsheet_is_the_same_edition(tmp_path):
    save_edition(load_edition(), tmp_path)
    for path in list(tmp_path.iterdir()):
        text = path.read_text("utf-8").replace("colour", "color").replace("grey", "Gray")
        if path.suffix == ".csv":
            text = text.replace(",", " ; ").replace("from", "FROM").replace(".0", ",0")
        path.unlink()
        path.with_name(path.name.upper()).write_text(text, "utf-8-sig", newline="\r\n")
    assert load_edition(tmp_path) == load_edition()


def test_keys_left_out_come_from_the_base_edition(folder):
    edition = load_edition(folder("Cars = 9", routes=ROUTES, tickets=TICKETS))
    assert edition.rules == {**load_edition().rules, "cars": 9}
    assert (edition.name, edition.location_names, edition.doubts) == ("mine", ["A", "B", "C"], ())


def test_a_folder_without_a_board_has_that_of_its_like(folder):
    folder('like = "usa"\ncars = 30', "first")
    edition = load_edition(folder('like = "../first"', tickets="from,to,points\nBoston,Miami,12"))
    assert edition.lanes == load_edition("usa").lanes
    assert (edition.rules["cars"], len(edition.tickets)) == (30, 1)


def test_the_deck_follows_the_lanes_unless_colours_are_given(folder):
    tables = {"routes": ROUTES.replace("red", "teal"), "tickets": TICKETS}
    assert "teal" in load_edition(folder("", **tables)).rules["colours"]
    with pytest.raises(InputError, match="teal, which is not in colours"):
        load_edition(folder('colours = ["red"]', "fixed", **tables)).check()


def test_mirrored_rows_in_a_folder_are_lanes_and_are_remarked_on(folder, caplog):
    edition = load_edition(folder("", routes=ROUTES + "B,A,1,red\nC,B,2,grey", tickets=TICKETS))
    assert len(edition.lanes) == 4
    assert "each row is played as a lane" in caplog.text


def test_a_folder_does_not_shadow_a_built_in_name(folder, tmp_path, monkeypatch, caplog):
    folder('name = "Mine"', "usa", routes=ROUTES, tickets=TICKETS)
    monkeypatch.chdir(tmp_path)
    assert len(load_edition("usa").lanes) == 100
    assert "write ./usa" in caplog.text
    assert load_edition("./usa").name == "Mine"


@pytest.mark.parametrize(
    ("header", "tables", "message"),
    [
        (
            "carz = 3\ncars = 0",
            {"routes": ROUTES, "tickets": TICKETS},
            "(?s)mean 'cars'.*nearest is 1",
        ),
        ('like = "ussa"', {}, "edition.toml: Unknown edition 'ussa'. Did you mean 'usa'"),
        ('like = "."', {}, "leads back to this edition"),
        ('family = "bored"', {}, "Did you mean 'board'"),
        ("", {"route": ROUTES, "tickets": TICKETS}, "Did you mean 'route.csv'"),
        ("", {"routes": ROUTES, "tickets": TICKETS + "A,D,1"}, "tickets.csv, line 3"),
        ("", {"routes": ROUTES, "tickets": TICKETS, "locations": "name\nA\na"}, "listed twice"),
    ],
)
def test_a_broken_folder_says_where(folder, header, tables, message):
    with pytest.raises(InputError, match=message):
        load_edition(folder(header, **tables))


def test_a_folder_is_read_once_until_it_or_its_parent_is_edited(folder):
    parent = folder("cars = 11", "parent", routes=ROUTES, tickets=TICKETS)
    child = folder('like = "../parent"')
    first = load_edition(child)
    assert load_edition(child).lanes is first.lanes

    was = (parent / "edition.toml").stat()
    (parent / "edition.toml").write_text("cars = 12")
    os.utime(parent / "edition.toml", ns=(was.st_atime_ns, was.st_mtime_ns))
    assert load_edition(child).rules["cars"] == 12
    (child / "tickets.csv").write_text(TICKETS.replace("3", "4"))
    assert load_edition(child).tickets[0].points == 4
    (child / "tickets.csv").unlink()
    assert load_edition(child).tickets == first.tickets
    (parent / "routes.csv").unlink()
    with pytest.raises(InputError):
        load_edition(child)


def test_every_load_gives_its_notices_and_rules_of_its_own(folder, caplog):
    mine = folder('like = "london"')
    load_edition(mine).rules["route_points"].clear()
    assert load_edition(mine).rules["route_points"] == [1, 2, 4, 7]
    assert caplog.text.count("has no board of its own") == 2
