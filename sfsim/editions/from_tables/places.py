"""The board's locations, and matching each spelling of a name to one of them."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from sfsim.editions.limits import MAX_DISTRICT, MAX_LOCATIONS
from sfsim.editions.model import Location
from sfsim.errors import InputError
from sfsim.tables.cells import NOTHING
from sfsim.tables.findings import Findings
from sfsim.tables.kinds import ENDS
from sfsim.tables.row import Row
from sfsim.tables.table import Table
from sfsim.text.names import fold, suggest
from sfsim.text.wording import some

_ALIKE = 0.85


class Places:
    """The locations table's places, and then any others that the rows of `naming` have."""

    def __init__(self, listed: Table | None, naming: Table, findings: Findings) -> None:
        self.locations: list[Location] = []
        self._numbers: dict[str, int] = {}
        self._findings = findings
        self._uses = Counter(row[end] for row in naming.rows for end in ENDS)
        _require_few({_loose(name) for name in self._uses}, naming)
        if listed:
            _require_few({fold(row["name"]) for row in listed.rows}, listed)
            for row in listed.rows:
                self._list(row)
        # Routes and tickets may give a place by its id, where that is no place's name.
        rows = listed.rows if listed else []
        ids = {fold(row["id"]): self._find(row["name"]) for row in rows if row["id"]}
        self._ids = {
            key: at for key, at in ids.items() if at is not None and key not in self._numbers
        }
        self._numbers |= self._ids
        unlisted = self._add_unlisted()
        if listed and unlisted:
            self._check_unlisted(unlisted, listed, naming)

    def number(self, row: Row, end: str) -> int | None:
        """None, with a problem noted, for a place that the board lacks."""
        name, found = row[end], self._find(row[end])
        if found is None:
            names = [location.name for location in self.locations]
            row.complain(f"no lane reaches a place called '{name:.80}'. {suggest(name, names)}")
        elif fold(name) not in (fold(self.locations[found].name), *self._ids):
            self._findings.notices.append(
                f"Took '{name}' and '{self.locations[found].name}' for one place. "
                "If they are two, list both in a locations table."
            )
        return found

    def note_likely_slips(self, tickets: Table) -> None:
        """A misspelt place in a lane makes a dead end that no ticket names."""
        named = {self._find(row[end]) for row in tickets.rows for end in ENDS}
        uses = Counter(self._find(name) for name in self._uses.elements())
        names = [location.name for location in self.locations]
        for at, name in enumerate(names):
            if uses[at] == 1 and at not in named:
                near = _nearest(name, names[:at] + names[at + 1 :])
                doubt = f"Is it a slip for '{near}'?" if near else "Check its spelling."
                self._findings.notices.append(f"'{name}' is on one row and no ticket. {doubt}")

    def note_lookalikes(self) -> None:
        """Without lanes, a misspelt place is just one more, and would miss its Big City."""
        names = [location.name for location in self.locations]
        for at, name in enumerate(names):
            if self._uses[name] == 1 and (near := _nearest(name, names[:at] + names[at + 1 :])):
                self._findings.notices.append(f"'{name}' is on one row. Is it a slip for '{near}'?")

    def _find(self, name: str) -> int | None:
        return self._numbers.get(fold(name), self._numbers.get(_loose(name)))

    def _add(self, location: Location) -> None:
        self._numbers[fold(location.name)] = len(self.locations)
        self._numbers.setdefault(_loose(location.name), len(self.locations))
        self.locations.append(location)

    def _list(self, row: Row) -> None:
        name, x, y = row["name"], row.real("x"), row.real("y")
        row.values["district"] = re.sub(r"^[^\W\d]+ ?(?=\d+$)", "", row["district"])  # Zone 2
        district = row.whole("district", blank=0)
        if not 0 <= district <= MAX_DISTRICT:
            row.complain(f"district is {district}. Number districts from 1 to {MAX_DISTRICT}.")
        if (fold(row["x"]) in NOTHING) != (fold(row["y"]) in NOTHING):
            row.complain(f"{name} has only one of x and y. Give both or neither.")
        if any(fold(name) == fold(location.name) for location in self.locations):
            row.complain(f"{name} is listed twice. Keep one row.")
            return
        site, attraction = row.flag("souvenir_site"), row.flag("attraction")
        self._add(Location(name, x, y, site, attraction, max(0, min(district, MAX_DISTRICT))))

    def _add_unlisted(self) -> list[str]:
        """Each under its best spelling: in mixed case if it ever is, and then the commonest."""
        best: dict[str, str] = {}
        for name in sorted(self._uses, key=lambda n: (n.isupper() or n.islower(), -self._uses[n])):
            if self._find(name) is None:
                best.setdefault(_loose(name), name)
        unlisted = sorted(best.values(), key=fold)
        for name in unlisted:
            self._add(Location(name))
        return unlisted

    def _check_unlisted(self, unlisted: list[str], listed: Table, naming: Table) -> None:
        names = [location.name for location in self.locations[: -len(unlisted)]]
        used = {self._find(name) for name in self._uses}
        nearly_whole = len(unlisted) <= len(names) / 4
        suspects = [name for at, name in enumerate(names) if nearly_whole or at not in used]
        for name in unlisted:
            if near := _nearest(name, suspects):
                row = next(r for r in naming.rows if name in (r["from"], r["to"]))
                row.complain(
                    f"'{name}' is not in {listed.source}. Did you mean '{near}'? "
                    "If not, list it there."
                )
        self._findings.notices.append(f"{listed.source} lacks {some(unlisted)}; they were added.")


def _require_few(names: set[str], table: Table) -> None:
    if len(names) > MAX_LOCATIONS:
        raise InputError(
            f"{table.source} names {len(names)} locations, past the limit of {MAX_LOCATIONS}. "
            f"Remove {len(names) - MAX_LOCATIONS}."
        )


def _loose(name: str) -> str:
    """A name without the accents, stops, hyphens and emphasis that come and go as it is copied."""
    plain = re.sub(r"</?(?:b|i|em|strong)>|\*\*|&nbsp;", "", fold(name))
    bare = re.sub("[\u0300-\u036f.'’`]", "", unicodedata.normalize("NFD", plain))
    return " ".join(re.sub(r"(?<=\w)[-_–](?=\w)", " ", bare).split()) or name


def _nearest(name: str, names: Sequence[str]) -> str | None:
    """A name that this one may be a slip for. Names with other numbers in them are not."""
    digits = re.findall(r"\d+", name)
    alike = {fold(other)[:80]: other for other in names if re.findall(r"\d+", other) == digits}
    close = difflib.get_close_matches(fold(name)[:80], alike, 1, _ALIKE)
    return alike[close[0]] if close else None
