"""One board, saved in many ways."""

import unicodedata

import pytest
from openpyxl import Workbook

from tests.maps.importing import CLEAN, ROUTES, SAMPLES, TICKETS, contents, rows

HEADER, *LANES = rows(ROUTES)


def table(header, form):
    """The clean lanes, each row written as `form` says."""
    lanes = (form.format(*lane, n=n) for n, lane in enumerate(LANES, 1))
    return "\n".join([header, *lanes]).lstrip("\n") + "\n"


def sample(importer, name):
    return importer(*(next((SAMPLES / name).glob(f"{n}.*")) for n in ("routes", "tickets")))


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("clean", ""),
        ("spreadsheet_export", "skipped line 1"),
        ("no_header", "4 as colour, 5 as ferries"),
        ("double_flag", ""),
        ("both_directions", "both directions"),
        ("letter_colours", "'b' as blue"),
        ("tunnels", "2 tunnels will be played as ordinary lanes"),
    ],
)
def test_samples_that_are_the_clean_board(importer, name, notice):
    outcome = sample(importer, name)
    assert contents(outcome.edition) == CLEAN
    assert notice in outcome.said


def test_without_colours_every_lane_is_grey(importer):
    outcome = sample(importer, "no_colours")
    assert [lane.colour for lane in outcome.edition.lanes] == ["grey"] * 12
    assert "every lane is grey" in outcome.said


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ambiguous_colour", ["'B'", "black or blue", "--colour B=blue"]),
        ("unknown_ticket_place", ["tickets.csv, line 7", "'Gul Rock'", "mean 'Gull Rock'"]),
        ("unreachable_ticket", ["tickets.csv, line 10", "Alder Quay – Heron Isle"]),
        ("unscored_length", ["routes.csv, line 14", "Alder Quay – Gull Rock", "route_points"]),
    ],
)
def test_samples_that_are_refused(importer, name, words):
    refusal = sample(importer, name).refusal
    assert all(word in refusal for word in words), refusal


ROUTE_FORMS = {
    "windows-1252": ROUTES.encode("cp1252"),
    "mac roman with old line ends": ROUTES.replace("\n", "\r").encode("mac_roman"),
    "dos": ROUTES.encode("cp850") + b"\x1a",
    "utf-16 with tabs": ROUTES.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": ROUTES.encode("utf-16-be"),
    "doubled carriage returns": ROUTES.replace("\n", "\r\r\n"),
    "macOS accents": unicodedata.normalize("NFD", ROUTES),
    "excel's sep line": "sep=;\n" + ROUTES.replace(",", ";"),
    "quoted": table('"from", "to", "length", "colour", "ferries"', '"{}", "{}", "{}", "{}", "{}"'),
    "markdown": table(
        "| From | To | Cars | Color | Wilds |\n|---|---|--:|---|---|", "| {} " * 5 + "|"
    ),
    "aligned by spaces": table("", "{:14}{:14}{:4}{:8}{}"),
    "single spaces": table("", '"{}" "{}" {} {} {}'),
    "both places in one cell": table("Route,Length,Colour,Ferry", "{} - {},{},{},{}"),
    "numbered, no header": table("", "{n},{},{},{},{},{}"),
    "colour first, no header": table("", "{3},{0},{1},{4},{2}"),
    "german": table("Von;Nach;Länge;Farbe;Loks", "{};{};{},00;{};{}"),
    "unknown language": table("Skąd,Dokąd,Długość,Kolor,Promy", "{},{},{},{},{}"),
    "some headings unknown": table("Here,There,Length,Hue,Ferries", "{},{},{},{},{}"),
    "one heading twice": table("City,City,Length (cars),Colour,# of locos", "{},{},{} cars,{},{}"),
    "length and distance": table("from,to,Distance,length,colour,ferries", "{},{},{n}0,{},{},{}"),
    "points and notes": table(
        "id,from,to,length,points,colour,ferry,notes", '{n},{},{},{},7,{},{},"a\nb"'
    ),
    "offset in the sheet": ",,,\n,My map\n,Version,2\n" + table("," + ",".join(HEADER), ",{}" * 5),
    "notes between": ROUTES.replace("Dock End,Elm", "East side\n# Old,Road,3,red,0\nDock End,Elm"),
    "header repeated": ROUTES.replace("Dock End,Elm", ",".join(HEADER) + "\nDock End,Elm"),
    "totals": ROUTES + "Total,,29,,1\n,,29,,\nMade by me\n",
    "blank and any for grey": ROUTES.replace("grey", "", 1).replace("grey", "Any"),
    "two colours in a cell": ROUTES.replace("red,0\nAlder Quay,Birch Hill,2,blue", "Red / Blue"),
    "second lane reversed": ROUTES.replace("Café Noir,Elm Park", "Elm Park,Café Noir", 1),
    "a count of lanes": ROUTES.replace("ferries", "ferries,Tracks").replace(
        "grey,0\nCafé Noir,Elm Park,2,grey,0", "grey,0,2"
    ),
    "doubles marked on both rows": ROUTES.replace("ferries", "ferries,Double?")
    .replace("2,grey,0", "2,grey,0,yes")
    .replace("Alder Quay,Birch Hill,2,red,0", "Birch Hill,Alder Quay,2,red,0,yes")
    .replace("2,blue,0", "2,blue,0,yes"),
    "ferry as yes or no": ROUTES.replace(",0\n", ",No\n").replace(",1\n", ",Yes\n"),
    "accents and stops dropped": ROUTES.replace("Café", "Cafe", 1).replace("St. F", "St F", 1),
}


@pytest.mark.parametrize("form", ROUTE_FORMS)
def test_other_forms_of_the_routes(importer, form):
    assert contents(importer(ROUTE_FORMS[form]).edition) == CLEAN


@pytest.mark.parametrize(
    "form",
    [
        "{} - {} ({})",
        "* {} to {}: {} points",
        "{} – {}\t{}",
        "{2};{0};{1}",
        "{};{};{},0",
        "{}|{}|{} pts",
    ],
)
def test_other_forms_of_the_tickets(importer, form):
    tickets = "Tickets for my map\n" + "\n".join(form.format(*row) for row in rows(TICKETS)[1:])
    assert contents(importer(ROUTES, tickets).edition) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Москва", "Тверь", "Рязань", "Калуга", "Владимир", "Смоленск", "Ярославль"]),
        ("cp932", ["とうきょう", "しながわ", "新宿", "よこはま", "上野", "あさくさ", "池袋"]),
        ("cp1250", ["Łódź", "Poznań", "Gdańsk", "Białystok", "Toruń", "Płock", "Częstochowa"]),
    ],
)
def test_other_alphabets_in_their_old_encodings(importer, encoding, names):
    routes, tickets = ROUTES, TICKETS
    for old, new in zip(sorted(CLEAN[2]), names, strict=True):
        routes, tickets = routes.replace(old, new), tickets.replace(old, new)
    guessed = importer(routes.encode(encoding), tickets)
    assert set(guessed.edition.location_names) == set(names)
    assert "--encoding" in guessed.said
    told = importer(routes.encode(encoding), tickets.encode(encoding), "--encoding", encoding)
    assert contents(told.edition) == contents(guessed.edition)


def workbook(path, sheets):
    book = Workbook()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows(text):
            sheet.append([float(cell) if cell.isdigit() else cell for cell in row])
    book.save(path)
    return path


@pytest.mark.parametrize("titles", [("Routes", "Destination tickets"), ("Blatt1", "Blatt2")])
def test_a_workbooks_sheets_are_found_by_name_or_by_header(importer, tmp_path, titles):
    sheets = {"Read me": "A map of mine", titles[1]: TICKETS, titles[0]: "Title\n\n" + ROUTES}
    book = workbook(tmp_path / "board.xlsx", {**sheets, "Cities": "City,X,Y\nElm Park,3,4"})
    for files in ([book], [book, book]):
        edition = importer.run(*files).edition
        assert contents(edition) == CLEAN
        assert (edition.locations[0].name, edition.locations[0].y) == ("Elm Park", 4)


def test_rival_sheets_are_settled_by_naming_one(importer, tmp_path):
    sheets = {"Old": ROUTES.replace("red", "blue"), "New": ROUTES, "Tickets": TICKETS}
    book = workbook(tmp_path / "board.xlsx", sheets)
    assert "sheets Old, New" in importer.run(book).refusal
    assert contents(importer.run(f"{book}:new").edition) == CLEAN


def test_a_formula_without_a_value_is_not_taken_for_a_blank(importer, tmp_path):
    sheets = {"Routes": ROUTES.replace("grey,1", "grey,=2-1"), "Tickets": TICKETS}
    refusal = importer.run(workbook(tmp_path / "board.xlsx", sheets)).refusal
    assert "sheet Routes, line 4: ferries is '=2-1'" in refusal


def test_own_colours_are_kept_and_the_deck_is_topped_up(importer):
    routes = ROUTES.replace("red", "Brown").replace("pink", "#FF0000").replace("green", "grey")
    edition = importer(routes.replace("orange", "teal").replace("black", "blue")).edition
    assert edition.rules["colours"] == ["blue", "green", "black", "#ff0000", "brown", "teal"]


def test_unequal_and_triple_lanes_and_a_repeated_ticket_are_legal(importer):
    outcome = importer(
        ROUTES + "Birch Hill,Alder Quay,3,green,0", TICKETS + "Elm Park,Alder Quay,5"
    )
    edition = outcome.edition
    assert [edition.lanes[number].length for number in edition.links[0, 1]] == [2, 2, 3]
    assert len(edition.tickets) == 9
    assert "line 10: the same places as an earlier ticket" in outcome.said


@pytest.mark.parametrize(
    "locations",
    [
        "Place;Lat;Lon;Souvenir;District\nelm park;-2,5;1,5;x;3\nDock End;0;0;;",
        "My places\nname,x,y,souvenir_site,district\nElm Park,1.5,-2.5,TRUE,3\nDock End,,,no,-",
    ],
)
def test_a_locations_table(importer, locations):
    edition = importer(locations=locations).edition
    place = edition.locations[0]
    assert (place.x, place.y, place.souvenir_site, place.district) == (1.5, -2.5, True, 3)
    assert len(edition.locations) == 7
    assert sum(place.souvenir_site for place in edition.locations) == 1
