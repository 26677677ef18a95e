"""Spreadsheet habits: several tables on a sheet, merged cells, dittos and remarks in cells."""

from itertools import zip_longest

import openpyxl
import pytest
from openpyxl.styles import Font

from sfsim.editions.folder import load_edition
from tests.maps.importing import CLEAN, ROUTES, TICKETS, contents, rows

LANES, CARDS = rows(ROUTES), rows(TICKETS)


def text(table):
    return "".join(",".join(row) + "\n" for row in table)


def grouped(mark):
    return text(
        [mark if row[0] == above[0] else row[0], *row[1:]]
        for above, row in zip([[""], *LANES], LANES, strict=False)
    )


@pytest.fixture
def book(tmp_path, importer):
    """The sheet of routes to change, and a function that imports its workbook."""
    workbook = openpyxl.Workbook()
    for sheet, table in ((workbook.active, LANES), (workbook.create_sheet("Tickets"), CARDS)):
        for row in table:
            sheet.append(row)

    def read():
        workbook.save(tmp_path / "map.xlsx")
        return importer.run(tmp_path / "map.xlsx")

    return workbook.active, read


@pytest.mark.parametrize(
    "sheet",
    [
        pytest.param(f"Routes\n{ROUTES}\nTickets\n{TICKETS}", id="tickets below"),
        pytest.param(TICKETS + ROUTES, id="tickets above"),
        pytest.param(
            text([*lane, "", *card] for lane, card in zip_longest(LANES, CARDS, fillvalue=[])),
            id="tickets beside",
        ),
    ],
)
def test_both_tables_on_one_sheet(importer, sheet):
    outcome = importer(sheet, sheet)
    assert contents(outcome.edition) == CLEAN
    assert "holds several tables" in outcome.said


@pytest.mark.parametrize("mark", ["", "〃", "Ditto"])
def test_a_place_written_once_for_its_group(importer, mark):
    outcome = importer(grouped(mark))
    assert contents(outcome.edition) == CLEAN
    assert "the cell above" in outcome.said


def test_one_blank_place_is_taken_for_a_slip(importer):
    routes = ROUTES.replace("Elm Park,Gull", ",Gull")
    assert "line 12" in importer(routes).refusal


def test_merged_cells_count_in_each_of_their_rows(book):
    sheet, read = book
    for cells in ("A2:A3", "B2:B3", "C2:C3", "C7:C8"):
        sheet.merge_cells(cells)
    assert contents(read().edition) == CLEAN


def test_hidden_and_struck_rows_are_pointed_out(book):
    sheet, read = book
    sheet.row_dimensions[4].hidden = True
    sheet["A9"].font = Font(strike=True)
    outcome = read()
    assert contents(outcome.edition) == CLEAN
    assert "lines 4, 9: hidden or struck out" in outcome.said


@pytest.mark.parametrize(
    "routes",
    [ROUTES + "#Birch Hill,Gull Rock,2,red,0\n", ROUTES.replace("Alder Quay", "**Alder Quay**", 1)],
    ids=["a row commented out", "a name in bold"],
)
def test_marks_round_a_name_make_no_new_place(importer, routes):
    assert contents(importer(routes).edition) == CLEAN


@pytest.mark.parametrize(
    ("colour", "word"),
    [
        ("grey", "light gray"),
        ("grey", "#808080"),
        ("grey", "grey (ferry)"),
        ("green", "2x green"),
        ("green", "green-blue"),
    ],
)
def test_a_colour_with_something_added_is_not_taken_for_a_new_one(importer, colour, word):
    routes = ROUTES.replace(colour, word, 1)
    assert f"--colour '{word}={colour}'" in importer(routes).refusal
    assert contents(importer(routes, TICKETS, "--colour", f"{word}={colour}").edition) == CLEAN
    own = importer(routes, TICKETS, "--colour", f"{word}={word}").edition
    assert word in own.rules["colours"]


def test_the_routes_are_not_taken_for_the_tickets(importer):
    assert "no column for points" in importer(ROUTES, ROUTES).refusal


def test_half_a_position_is_refused(importer):
    assert "only one of x and y" in importer(locations="name,x,y\nAlder Quay,n/a,2\n").refusal


def test_a_misspelt_city_of_a_card_game_is_pointed_out(tmp_path, caplog):
    (tmp_path / "edition.toml").write_text('like = "card_game"\nbig_cities = { Chicago = 5 }\n')
    tickets = ["Chicago,Miami", "Miami,Chicago", "Chicgo,Miami"]
    (tmp_path / "tickets.csv").write_text(
        "from,to,points,cards\n" + ",5,red\n".join([*tickets, ""])
    )
    load_edition(tmp_path)
    assert "'Chicgo' is on one row. Is it a slip for 'Chicago'?" in caplog.text
