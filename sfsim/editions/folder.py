"""An edition as a folder of files."""

import csv
from pathlib import Path

import tomli_w

from sfsim.editions.families import FAMILIES
from sfsim.editions.model import Edition, Lane, Location, Ticket
from sfsim.editions.toml_files import read_toml
from sfsim.names import pick_key

DEFAULT_EDITION = "san_francisco"
_BUILT_IN = Path(__file__).parent / "data"


def built_in_editions() -> list[str]:
    return sorted(path.parent.name for path in _BUILT_IN.glob("*/edition.toml"))


def load_edition(source: str | Path = DEFAULT_EDITION) -> Edition:
    """A built-in edition by name, or the one in a folder."""
    folder = Path(source)
    if not (folder / "edition.toml").is_file():
        folder = _BUILT_IN / pick_key(str(source), built_in_editions(), "edition")
    header = read_toml(folder / "edition.toml")
    parent = load_edition(header.pop("like")) if "like" in header else None
    family = parent.family if parent else FAMILIES[header.pop("family")]
    name, doubts = header.pop("name"), tuple(header.pop("doubts", ()))
    locations = tuple(
        Location(
            row["name"],
            float(row["x"]) if row["x"] else None,
            float(row["y"]) if row["y"] else None,
            row.get("souvenir_site") == "1",
            row.get("attraction") == "1",
            int(row.get("district", 0)),
        )
        for row in _read(folder / "locations.csv")
    )
    at = {location.name: index for index, location in enumerate(locations)}
    lanes = tuple(
        Lane(at[row["from"]], at[row["to"]], int(row["length"]), row["colour"], int(row["ferries"]))
        for row in _read(folder / "routes.csv")
    )
    tickets = tuple(
        Ticket(
            at[row["from"]], at[row["to"]], int(row["points"]), tuple(row.get("cards", "").split())
        )
        for row in _read(folder / "tickets.csv")
    )
    rules = {**(parent.rules if parent else {}), **family.clean_rules(header)}
    return Edition(name, family, rules, locations, lanes, tickets, doubts)


def save_edition(edition: Edition, folder: Path) -> None:
    """Write a folder that `load_edition` reads back as an equal edition."""
    folder.mkdir(parents=True, exist_ok=True)
    header = {"name": edition.name, "family": edition.family.name, "doubts": edition.doubts}
    (folder / "edition.toml").write_text(tomli_w.dumps({**header, **edition.rules}), "utf-8")
    names = edition.location_names
    tables = {
        "locations": [("name", "x", "y", "souvenir_site", "attraction", "district")]
        + [
            (p.name, p.x, p.y, int(p.souvenir_site), int(p.attraction), p.district)
            for p in edition.locations
        ],
        "routes": [("from", "to", "length", "colour", "ferries")]
        + [(names[n.start], names[n.end], n.length, n.colour, n.ferries) for n in edition.lanes],
        "tickets": [("from", "to", "points", "cards")]
        + [(names[t.start], names[t.end], t.points, " ".join(t.cards)) for t in edition.tickets],
    }
    for table, rows in tables.items():
        with (folder / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)


def _read(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
