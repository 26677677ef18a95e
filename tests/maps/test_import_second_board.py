"""Forms met in public maps' files: the samples, and other files of each kind."""

import re
from collections import Counter
from itertools import zip_longest

import pytest

from sfsim.cli import main
from sfsim.editions.variants import parse_settings, resolve_edition
from tests.maps.importing import SAMPLES, contents, rows

FORMS = SAMPLES / "second_board"
ROUTES, TICKETS = (
    (FORMS / "zone_as_district" / f"{name}.csv").read_text("utf-8")
    for name in ("routes", "tickets")
)
LANES = [(a, b, int(n), colour.replace("gray", "grey")) for a, b, n, colour in rows(ROUTES)[1:]]
CARDS = [(a, b, int(points)) for a, b, points in rows(TICKETS)[1:]]
PLACES = ["Alder", "Birch", "Cedar", "Dunmere", "Elmby", "Fenwick"]


def board(lanes=LANES, cards=CARDS, spell=str):
    return (
        Counter((frozenset(map(spell, (a, b))), n, colour, 0) for a, b, n, colour in lanes),
        Counter((frozenset(map(spell, (a, b))), points) for a, b, points in cards),
        {spell(name) for lane in lanes for name in lane[:2]},
    )


def written(form, table):
    return "".join(
        form.format(*row, at=at, far=100 + 37 * at) + "\n" for at, row in enumerate(table)
    )


def longer(name):
    return {"Alder": "Alder Quay", "Dunmere": "Port St. Dun", "Fenwick": "Old Fenwick"}.get(
        name, name
    )


ALL_GREY = board([(*lane[:3], "grey") for lane in LANES])
NUMBERED = [(*lane[:3], code) for lane, code in zip(LANES, "12034502", strict=True)]
EXPECTED = {
    "last_name_cut_short": board(
        [*LANES, ("Cedar", "Port Gale", 1, "red"), ("Fenwick", "Port Hale", 3, "green")],
        [*CARDS, ("Birch", "Port Gale", 4), ("Elmby", "Port Hale", 5)],
        str.upper,
    ),
    "number_between_names": board(spell=lambda name: longer(name).upper()),
    "place_list_above_routes": board(spell=str.upper),
    "pair_then_tabs": board(),
    "id_columns": ALL_GREY,
    "id_columns_workbook": ALL_GREY,
    "side_by_side_tables": board(),
    "numbered_colours": board(NUMBERED),
}


@pytest.mark.parametrize("form", EXPECTED)
def test_each_sample_gives_its_board(importer, form):
    assert contents(importer.run(*sorted((FORMS / form).iterdir())).edition) == EXPECTED[form]


def test_a_flag_after_coordinates_is_asked_about(importer):
    files = sorted((FORMS / "unnamed_extra_columns").iterdir())
    outcome = importer.run(*files, *importer.run(*files).answer("double"))
    assert contents(outcome.edition) == board([*LANES, ("Alder", "Birch", 2, "green")])
    assert "did not use the columns 5, 6" in outcome.said


@pytest.mark.parametrize(
    "form",
    ["{0} {2} {3} {1}", "{0} {3} {2} {1}", "{2} {3} {0} {1}", "{0} {1} {2} {3}", "{2} {0} {1} {3}"],
)
@pytest.mark.parametrize(
    "names",
    [
        ("Port Gale", "Port Hale"),
        ("Green Bay", "Red Hook"),
        ("Elmby Falls", "Salt Lake Town"),
        ("Port St. Dun", "Gull Rock"),
    ],
    ids=" and ".join,
)
def test_a_name_met_only_once_is_kept_whole(importer, form, names):
    lanes = [*LANES, ("Cedar", names[0], 1, "red"), ("Birch", names[1], 3, "blue")]
    assert contents(importer(written(form, lanes), TICKETS).edition) == board(lanes)


def test_a_name_that_could_end_in_two_places_is_refused_until_it_is_quoted(importer):
    routes = written("{0} {1} {2} {3}", LANES)
    assert "'Alder New' and 'Birch'" in importer(f"{routes}Alder New Birch 1 red", TICKETS).refusal
    quoted = importer(f'{routes}Alder "New Birch" 1 red', TICKETS)
    assert contents(quoted.edition) == board([*LANES, ("Alder", "New Birch", 1, "red")])


@pytest.mark.parametrize(
    ("top", "entry", "between", "lane"),
    [
        ("6\n", "{0}", "8\n", "{0} {1} {2} {3}"),
        ("Cities\n", "{0}", "\nRoutes\n", "{0};{1};{2};{3}"),
        ("", "{0} {far} {far}", "", "{0} {2} {3} {1}"),
    ],
)
def test_a_list_of_places_is_no_part_of_the_routes(importer, top, entry, between, lane):
    routes = top + written(entry, zip(PLACES)) + between + written(lane, LANES)
    assert contents(importer(routes, TICKETS).edition) == board()


@pytest.mark.parametrize("form", ["{0} - {1}\t\t{2}", "{0}/{1}\t[{2}]", "{0} to {1} \t\t\t({2})"])
def test_both_places_in_one_cell(importer, form):
    def spell(name):
        return {"Elmby": "Pier 39", "Birch": "Stoke-on-Sea"}.get(name, name)

    lanes, cards = ([(*map(spell, row[:2]), *row[2:]) for row in t] for t in (LANES, CARDS))
    outcome = importer(written(form + "\t{3}", lanes), written(form, cards))
    assert contents(outcome.edition) == board(spell=spell)


@pytest.mark.parametrize(
    "header",
    ["city1_id,city1,city2_id,city2,numCars,color", "Start No,Start,End No,End,n,Colour", ""],
)
def test_ids_are_not_lengths(importer, header):
    table = [(PLACES.index(a) + 1, a, PLACES.index(b) + 1, b, *rest) for a, b, *rest in LANES]
    routes = header + "\n" + written("{},{},{},{},{},{}", table)
    assert contents(importer(routes, TICKETS).edition) == board()


@pytest.mark.parametrize("drops", [(0, 0, 0), (0, 2, 0), (2, 0, 1), (0, 1, 3)])
def test_tables_side_by_side_may_begin_on_any_line(importer, drops):
    tables = [
        [("Length", "Points"), (1, 1), (2, 2), (3, 4), (4, 7)],
        [("From", "To", "Length", "Colour"), *LANES],
        [("From", "To", "Points"), *CARDS],
    ]
    blanks = [("",) * len(table[0]) for table in tables]
    lowered = ([blank] * n + t for blank, n, t in zip(blanks, drops, tables, strict=True))
    sheet = "".join(
        ",,".join(",".join(map(str, row or blank)) for row, blank in zip(line, blanks, strict=True))
        + "\n"
        for line in zip_longest(*lowered)
    )
    assert contents(importer.run(importer.file("all.csv", sheet)).edition) == board()


@pytest.mark.parametrize(
    ("routes", "answers", "lanes"),
    [
        (written("{0},{1},{3},{2},{at},{far}", LANES), ["-"], LANES),
        (written("{0};{1};{2};{3};{far};N", LANES).replace("N", "Y", 1), ["-"], LANES),
        (written("{0},{1},{2},{3}", NUMBERED), ["colour"], NUMBERED),
        (
            written("{0},{1},{2},{3}", NUMBERED).replace(",0", ",-1"),
            ["length", "colour"],
            [(*lane[:3], lane[3].replace("0", "-1")) for lane in NUMBERED],
        ),
    ],
    ids=["a counter", "a flag", "codes", "codes from -1"],
)
def test_the_answer_about_unnamed_columns_gives_the_board(importer, routes, answers, lanes):
    options = importer(routes, TICKETS).answer(*answers)
    assert contents(importer(routes, TICKETS, *options).edition) == board(lanes)


def test_the_user_says_which_code_is_grey(importer):
    files = sorted((FORMS / "numbered_colours").iterdir())
    assert "--colour NUMBER=grey" in importer.run(*files).said
    lanes = [(*lane[:3], lane[3].replace("0", "grey")) for lane in NUMBERED]
    assert contents(importer.run(*files, "--colour", "0=grey").edition) == board(lanes)


@pytest.mark.parametrize(
    "stations",
    [
        FORMS / "zone_as_district" / "stations.csv",
        "Stop,Fare zone\n" + written("{},Zone {}", zip(PLACES, "112233", strict=True)),
        "Name;Neighbourhood\n" + written("{};N{}", zip(PLACES, "112233", strict=True)),
    ],
)
def test_a_zone_is_a_district_where_the_rules_have_districts(importer, stations):
    for like, districts in (("london", [1, 1, 2, 2, 3, 3]), ("new_york", [0] * 6)):
        edition = importer(ROUTES, TICKETS, locations=stations, like=like).edition
        assert [place.district for place in edition.locations] == districts


@pytest.mark.parametrize(
    "routes",
    [
        (FORMS / "yaml_as_table" / "board.yaml").read_text("utf-8"),
        "routes:\n" + written("  - from: {}\n    to: {}\n    length: {}", LANES),
        "[" + written('["{}","{}",{}],', LANES).replace("\n", "") + "]",
        "<map>\n" + written('<route from="{}" to="{}" length="{}"/>', LANES) + "</map>",
        written('addRoute("{}", "{}", {}, Color.{});', LANES),
    ],
    ids=["YAML", "YAML in blocks", "JSON", "XML", "Java"],
)
def test_markup_gets_one_refusal_that_names_its_file(importer, routes):
    refusal = importer(routes, TICKETS).refusal
    assert "routes.csv is not a plain table" in refusal
    assert "tickets.csv" not in refusal


def test_screen_coordinates_are_turned_on_request(importer):
    places = "name,x,y\n" + written("{0},{at},{far}", zip(PLACES))
    upright = importer(ROUTES, TICKETS, locations=places)
    assert "--y-down" in upright.said
    turned = importer(ROUTES, TICKETS, "--y-down", locations=places)
    assert [place.y for place in upright.edition.locations[:2]] == [100, 137]
    assert [place.y for place in turned.edition.locations[:2]] == [-100, -137]


def test_a_ticket_without_points_is_worth_its_shortest_path(importer):
    outcome = importer(ROUTES, "from,to,points\n" + written("{0},{1},", CARDS))
    assert [ticket.points for ticket in outcome.edition.tickets] == [3, 5, 5, 5, 4, 5, 6, 2]
    assert "priced 8 tickets" in outcome.said


def test_a_board_without_tickets_can_be_checked_but_not_played(importer, capsys):
    outcome = importer.run(importer.file("routes.csv", ROUTES))
    assert contents(outcome.edition) == board(cards=[])
    assert "has no tickets" in outcome.said
    assert main(["map", "check", str(outcome.out)]) == 0
    assert main(["simulate", "--edition", str(outcome.out), "--games", "1"]) == 2
    assert "has no tickets. Add some" in capsys.readouterr().err


@pytest.mark.parametrize(
    "routes",
    [
        ROUTES.replace("green", "green (tunnel)"),
        written("{0},{1},{2},{3},train", LANES).replace("green,train", "green,tunnel"),
    ],
)
def test_a_tunnel_may_be_named_in_a_cell(importer, routes):
    edition = importer(routes, TICKETS).edition
    assert contents(edition) == board()
    assert [lane.colour for lane in edition.lanes if lane.tunnel] == ["green"]


FIVE_LANES = [("Alder", "Birch", 2), ("Birch", "Cove", 3), ("Cove", "Dock", 4), ("Dock", "Elm", 4)]
FIVE_LANES += [("Elm", "Alder", 4)]


@pytest.mark.parametrize(
    ("form", "order"),
    [
        ("{0},{1},{2},red,{at}", "from,to,length,colour,?"),
        ("{0},{1},{2},red,{row}", "from,to,?,colour,?"),
        ("{0},{1},{row},{2},red", "from,to,?,?,colour"),
        ("{0},{1},{2},{row}", "from,to,?,?"),
    ],
)
def test_a_small_boards_row_counter_is_asked_about(importer, form, order):
    text = "\n".join(form.format(*n, at=at, row=at + 1) for at, n in enumerate(FIVE_LANES))
    assert f"--route-columns {order}\n" in importer.run(importer.file("routes.csv", text)).refusal


def test_a_short_deck_is_told_how_to_seat_everyone_again(importer):
    outcome = importer(ROUTES, written("{0},{1},{2}", CARDS[:6]))
    assert outcome.edition.rules["players"] == [2, 3]
    assert "sfsim map tickets --keep" in outcome.said
    (setting,) = re.findall(r"--set (\S+)", outcome.said)
    assert resolve_edition(outcome.out, None, parse_settings([setting])).rules["players"] == [
        2,
        3,
        4,
    ]
