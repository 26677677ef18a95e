"""Columns that are asked about, places by number or in two spellings, and other formats."""

import json
import shlex
import sys
from collections import Counter

import networkx as nx
import pytest
from odfdo import Cell, Document, Link, Paragraph, Row, Table

import sfsim
from sfsim.cli import main
from sfsim.editions.folder import load_edition
from tests.maps.importing import SAMPLES, rows

FORMS = SAMPLES / "third_board"
ROUTES, TICKETS = ((FORMS / "clean" / f"{n}.csv").read_text("utf-8") for n in ("routes", "tickets"))
LANES = [(a, b, int(n), colour, int(f), t == "1") for a, b, n, colour, f, t in rows(ROUTES)[1:]]
CARDS = [(a, b, int(points)) for a, b, points in rows(TICKETS)[1:]]
PLACES = ["Alder", "Birch", "Cedar", "Dunmore", "Elmby", "Fenwick", "Garth"]
NUMBERED = [FORMS / "numbered_places" / name for name in ("routes.csv", "tickets.csv")]


def board(lanes=LANES, spell=str):
    return (
        Counter((frozenset(map(spell, row[:2])), *row[2:]) for row in lanes),
        Counter((frozenset(map(spell, row[:2])), row[2]) for row in CARDS),
        sorted(map(spell, PLACES)),
    )


def read(edition):
    def ends(item):
        return frozenset(edition.locations[at].name for at in (item.start, item.end))

    return (
        Counter((ends(n), n.length, n.colour, n.ferries, n.tunnel) for n in edition.lanes),
        Counter((ends(ticket), ticket.points) for ticket in edition.tickets),
        sorted(edition.location_names),
    )


def files(form):
    return sorted((FORMS / form).iterdir())


def text(table):
    return "".join(",".join(map(str, row)) + "\n" for row in table)


@pytest.mark.parametrize("form", ["clean", "json", "graphml", "ods"])
def test_samples_that_are_the_clean_board(importer, form):
    assert read(importer.run(*files(form)).edition) == board()


PLAIN = [(*lane[:4], 0, False) for lane in LANES]
QUESTIONS = {
    "unnamed_double_flag": (
        "Column 4 (1, 0) could be ferries, double, tunnel",
        ["double"],
        [*PLAIN, PLAIN[0], PLAIN[7], PLAIN[8]],
    ),
    "unnamed_tunnel_and_ferry": (
        "Column 3 (no, yes) could be ferries, double, tunnel",
        ["tunnel", "ferries"],
        LANES,
    ),
    "ferries_before_length": (
        "Column 3 (0, 1, 2) could be ferries, colour",
        ["ferries"],
        [(*lane[:3], "grey", lane[4], False) for lane in LANES],
    ),
    "points_beside_length": (
        "Column 4 (2, 3, 4, 1) could be length",
        ["-", "length"],
        [(*lane[:3], "grey", 0, False) for lane in LANES],
    ),
}


@pytest.mark.parametrize("form", QUESTIONS)
def test_samples_that_are_asked_about(importer, form):
    said, answers, lanes = QUESTIONS[form]
    asked = importer.run(*files(form))
    assert said in asked.refusal
    assert read(importer.run(*files(form), *asked.answer(*answers)).edition) == board(lanes)


def test_a_question_shows_the_first_rows_under_numbers_and_is_no_answer(importer):
    asked = importer.run(*files("points_beside_length"))
    assert "\n  1        2        3  4\n  Alder    Birch    2  2\n" in asked.refusal
    unanswered = importer.run(*files("points_beside_length"), *asked.answer("?", "?"))
    assert "still has a ?" in unanswered.refusal


@pytest.mark.parametrize(
    ("known", "unknown", "role"),
    [("ferries", "Boats", "ferries"), ("tunnel", "Hard", "tunnel"), (",tunnel", ",", "tunnel")],
)
def test_marks_under_an_unknown_heading_are_asked_about(importer, known, unknown, role):
    routes = ROUTES.replace(known, unknown)
    answer = importer(routes, TICKETS).answer(role)
    assert read(importer(routes, TICKETS, *answer).edition) == board()


def test_an_editions_folder_may_have_columns_of_its_own(importer):
    out = importer(ROUTES, TICKETS).out
    (out / "routes.csv").write_text(ROUTES.replace("tunnel", "checked"), "utf-8")
    assert read(load_edition(out)) == board([(*lane[:5], False) for lane in LANES])


def test_a_flag_on_grey_lanes_is_asked_about_where_the_rules_have_tunnels(importer):
    sample = sorted((SAMPLES / "no_header").iterdir())
    assert "could be ferries, double, tunnel" in importer.run(*sample, like="europe").refusal


def test_an_unnamed_flag_of_tickets_is_asked_about(importer):
    tickets = text((*card, int(card[2] > 6)) for card in CARDS)
    edition = importer(ROUTES, tickets, *importer(ROUTES, tickets).answer("long")).edition
    assert [ticket.points for ticket in edition.tickets if ticket.long] == [7]


def test_two_spellings_are_one_place(importer):
    edition = importer.run(*files("two_spellings")).edition
    assert read(edition) == board(spell=lambda name: name.replace("Birch", "St. Birch"))


@pytest.mark.parametrize(
    "names", [("North Birch", "N. Birch"), ("Birch Road", "Birch Rd"), ("New Birch", "Newbirch")]
)
def test_names_that_may_be_one_place_are_asked_about(importer, names):
    routes = ROUTES.replace("Birch", names[0]).replace(names[0], names[1], 1)
    tickets = TICKETS.replace("Birch", names[0])
    assert "routes.csv, line 2: are '" in importer(routes, tickets).refusal
    assert len(importer(routes, tickets, locations="\n".join(names)).edition.locations) == 8


def test_land_and_ferries_in_two_files(importer):
    ferries, land, tickets = files("land_and_ferry_files")
    assert read(importer.run(land, tickets, "--more-routes", ferries).edition) == board()
    assert read(sfsim.import_map(land, tickets, more_routes=ferries, like="new_york")) == board()
    assert "--more-routes" in importer.run(land, ferries).refusal
    twice = importer(ROUTES, tickets, "--more-routes", ferries)
    assert "ferries.csv, line 2: its places are also joined in" in twice.refusal
    bare = importer.file("bare.csv", ferries.read_text().partition("\n")[2])
    given = land, tickets, "--more-routes", bare
    answer = importer.run(*given).answer("ferries", "length")
    assert read(importer.run(*given, *answer).edition) == board()


@pytest.mark.parametrize(
    "places",
    [
        FORMS / "numbered_places" / "places.txt",
        "id,name\n" + text(reversed([*enumerate(PLACES)])),
        text(enumerate(PLACES)),
        "".join(f"{at}. {name}\n" for at, name in reversed([*enumerate(PLACES)])),
    ],
    ids=["in order", "with ids", "without a header", "numbered"],
)
def test_numbered_places_get_their_names(importer, places):
    assert read(importer(*NUMBERED, locations=places).edition) == board()


def test_places_may_be_numbered_from_one(importer):
    routes, tickets = (
        text([header, *([int(a) + 1, int(b) + 1, *rest] for a, b, *rest in body)])
        for header, *body in (rows(path.read_text()) for path in NUMBERED)
    )
    assert read(importer(routes, tickets, locations="\n".join(PLACES)).edition) == board()


def test_a_list_that_does_not_fit_the_numbers_is_refused(importer):
    titled = importer(*NUMBERED, locations="\n".join(["My island", *PLACES]))
    assert "from 0 to 6" in titled.refusal and "8 names" in titled.refusal
    short = importer(*NUMBERED, locations="id,name\n" + text(enumerate(PLACES[:-1])))
    assert "has no id 6" in short.refusal


def lane(row):
    return dict(zip(("length", "color", "ferries", "tunnel"), row[2:], strict=True))


def place(name):
    return {"id": PLACES.index(name), "name": name}


JSON_FORMS = {
    "a list": [{"from": n[0], "to": n[1], **lane(n)} for n in LANES],
    "rows": [rows(ROUTES)[0], *LANES],
    "nodes and links": {
        "nodes": [*map(place, PLACES)],
        "links": [
            {"source": PLACES.index(n[0]), "target": PLACES.index(n[1]), **lane(n)} for n in LANES
        ],
    },
    "names by position": {
        "map": {
            "cities": PLACES,
            "routes": [
                {"a": PLACES.index(n[0]), "b": PLACES.index(n[1]), **lane(n)} for n in LANES
            ],
        }
    },
    "keyed places": {
        "cities": {name[:3]: {"name": name, "position": [1, at]} for at, name in enumerate(PLACES)},
        "routes": [{"from": n[0][:3], "to": n[1][:3], **lane(n)} for n in LANES],
    },
    "nested ends": [{"from": place(n[0]), "to": place(n[1]), **lane(n)} for n in LANES],
    "lanes of a link": [{"cities": n[:2], "connections": [lane(n)]} for n in LANES],
    "drawn spaces": [{"ends": n[:2], **lane(n), "boxes": [{"x": 1}] * n[2]} for n in LANES],
}


@pytest.mark.parametrize("form", JSON_FORMS)
def test_other_forms_of_json(importer, form):
    file = importer.file("map.json", json.dumps(JSON_FORMS[form]))
    assert read(importer(file, TICKETS).edition) == board()


def test_a_second_list_of_routes_is_never_left_out_unasked(importer):
    every = JSON_FORMS["a list"]
    lists = {"routes": every[:6], "ferries": every[6:], "scores": [1, 2, 4]}
    file = importer.file("map.json", json.dumps(lists))
    assert "any of the lists routes, ferries" in importer(file, TICKETS).refusal
    outcome = importer(
        file.with_name("map.json:routes"), TICKETS, "--more-routes", f"{file}:ferries"
    )
    assert read(outcome.edition) == board()
    assert f"Did not read {file}, list scores." in outcome.said


def test_graphml_with_labels_defaults_and_a_double(importer, tmp_path):
    graph, lanes = nx.MultiGraph(edge_default={"color": "grey"}), [*LANES, LANES[0]]
    for at, name in enumerate(PLACES):
        graph.add_node(f"n{at}", label=name, x=float(at), y=2.0)
    for row in lanes:
        given = {key: value for key, value in lane(row).items() if value != "grey"}
        graph.add_edge(*(f"n{PLACES.index(name)}" for name in row[:2]), **given)
    nx.write_graphml(graph, tmp_path / "map.graphml")
    edition = importer(tmp_path / "map.graphml", TICKETS).edition
    assert read(edition) == board(lanes)
    assert [location.x for location in edition.locations] == [*range(7)]


def test_an_ods_sheet_with_merged_cells_a_link_and_endless_empty_rows(importer, tmp_path):
    lanes, table, book = [LANES[0], *LANES], Table("Routes"), Document("spreadsheet")
    table.set_values([rows(ROUTES)[0], *lanes])
    table.set_span("D2:D3", merge=False)
    table.set_value("D3", None)
    linked, paragraph = Cell(cell_type="string"), Paragraph()
    paragraph.append(Link("other.ods", text="Alder"))
    linked.append(paragraph)
    table.set_cell("A2", linked)
    empty = Row(repeated=10**6)
    empty.append_cell(Cell(repeated=1024))
    table.append_row(empty)
    book.body.clear()
    book.body.append(table)
    book.save(tmp_path / "map.ods")
    assert read(importer(tmp_path / "map.ods", TICKETS).edition) == board(lanes)


def test_without_its_library_an_ods_file_names_the_extra(importer, monkeypatch):
    monkeypatch.setitem(sys.modules, "odfdo", None)
    assert "pip install 'sfsim[ods]'" in importer.run(*files("ods")).refusal


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("map.json", '{"routes": [', "map.json is not valid JSON"),
        ("map.json", "[" * 100_000, "map.json is not valid JSON"),
        ("map.json", '{"routes": [], "routes": []}', "has the key 'routes' twice"),
        ("map.json", "3", "map.json has no list with rows"),
        ("map.json", '[{"from": "A", "to": "B", "length": "long"}]', "line 1: length is 'long'"),
        ("map.graphml", "<graphml>", "map.graphml is not valid GraphML"),
        ("map.ods", b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_broken_file_is_named(importer, name, content, said):
    assert said in importer.run(importer.file(name, content)).refusal


@pytest.mark.parametrize(("like", "tickets"), [("europe", 8), ("europe", 3), ("usa", 2)])
def test_a_deck_too_small_for_the_rules_gets_a_command_that_works(importer, like, tickets):
    outcome = importer(ROUTES, text(CARDS[:tickets]), like=like)
    program, *words = shlex.split(outcome.refusal.splitlines()[-1])
    assert (program, main(words)) == ("sfsim", 0)
    edition = load_edition(outcome.out)
    assert (len(edition.tickets), edition.find_count_problems(2)) == (tickets, [])
