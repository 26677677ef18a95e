"""A table's data rows, with titles, notes and totals left out."""

import re
from dataclasses import dataclass

from sfsim.errors import InputError
from sfsim.tables import cells
from sfsim.tables.columns import LOCATIONS, Kind
from sfsim.tables.dittos import fill_dittos
from sfsim.tables.findings import Findings, lines
from sfsim.tables.grid import Line
from sfsim.tables.header import Layout, find_layout
from sfsim.tables.row import Row
from sfsim.tables.sections import own_section
from sfsim.tables.sources import Source, open_rows
from sfsim.text.names import fold
from sfsim.text.wording import some

_DECORATION = re.compile(r"[-=:+_| ]{3,}|```\w*|sep=.?")
_COMMENT = re.compile(r"#+( |$)|//")
_TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|sum|summe|gesamt|average|mean|count)\b")


@dataclass(frozen=True)
class Table:
    source: str
    roles: frozenset[str]
    rows: list[Row]


def read_table(source: Source, kind: Kind, findings: Findings) -> Table | None:
    """None, with a problem noted, if the file cannot be read as this table at all."""
    try:
        name, rows = open_rows(source, kind, findings)
    except InputError as error:
        findings.problems.append(str(error))
        return None
    rows = [row for row in rows if not _DECORATION.fullmatch(" ".join(row.filled))]
    if not source.columns:
        rows, corner = own_section(rows, kind)
        if corner:
            findings.notices.append(
                f"{name} holds several tables; the {kind.name} start at {corner}."
            )
    try:
        if not rows:
            raise InputError(f"it is empty. Add the {kind.name}, one a row.")
        layout = find_layout(rows, kind, source.columns)
    except InputError as error:
        findings.problems.append(f"{name}: {error}")
        return None
    data = _Sieve(rows, layout, kind).data_rows()
    records = [
        Row(name, row.line, {role: layout.cell(row, role) for role in layout.columns}, findings)
        for row in data
    ]
    if kind is not LOCATIONS:
        fill_dittos(records, findings)
    read = {*data, layout.header}
    skipped = [row for row in rows if row not in read]
    findings.notices += [f"{name}: {notice}" for notice in _assumptions(layout, data, skipped)]
    whole = [pair[1] for pair in zip(data, records, strict=True) if _is_whole(*pair, layout, kind)]
    return Table(name, frozenset(layout.columns), whole)


class _Sieve:
    """Tells data from the rest. A row that may be data is kept, so that its fault is reported."""

    def __init__(self, rows: list[Line], layout: Layout, kind: Kind) -> None:
        self.layout, self.kind = layout, kind
        self.rows = [row for row in rows if not layout.header or row.line > layout.header.line]
        self.place_roles = ["name"] if kind is LOCATIONS else ["from", "to"]
        self.number_role = "x" if kind is LOCATIONS else kind.needed[-1]
        self.sound = [row for row in self.rows if all(self._places(row)) and self._has_number(row)]
        self.names = {fold(name) for row in self.sound for name in self._places(row)}

    def data_rows(self) -> list[Line]:
        return [row for row in self.rows if self._is_data(row)]

    def _is_data(self, row: Line) -> bool:
        places, first, header = self._places(row), row.filled[0], self.layout.header
        is_commented_out = first.startswith("#") and fold(first.lstrip("#")) in self.names
        if (
            is_commented_out
            or _COMMENT.match(first)
            or (header and [*map(fold, row.filled)] == [*map(fold, header.filled)])
        ):
            return False
        if self.kind is LOCATIONS:
            return self._is_location(row)
        if self._is_total(row):
            return False
        if any(fold(place) in self.names for place in places):
            return True
        if len(row.filled) == 1:  # a note, unless it is a whole row with another separator
            return bool(re.search(r"[^,;|]+[,;|][^,;|]+[,;|] ?\d+ ?([,;|]|$)", first))
        if self.sound and row.line < self.sound[0].line:  # units, or a header in unknown words
            return bool(header) and all(places) and self._has_digits(row)
        return any(self.layout.cell(row, role) for role in self.layout.columns)

    def _is_location(self, row: Line) -> bool:
        name = self._places(row)[0]
        if self.sound and row.line < self.sound[0].line and not self._has_digits(row):
            return bool(self.layout.header and name) and not self.layout.cell(row, "x")
        last_total = row is self.rows[-1] and _TOTAL.fullmatch(fold(name).rstrip(":"))
        return not last_total and any(self.layout.cell(row, role) for role in self.layout.columns)

    def _is_total(self, row: Line) -> bool:
        places = [place for place in self._places(row) if cells.number(place) is None]
        if len(places) == 2 and all(places):
            return False
        below = bool(self.sound) and row.line > self.sound[-1].line
        bare = below and not any(places) and not self.layout.cell(row, "colour")
        return bare or any(_TOTAL.match(fold(cell)) for cell in row.filled[:2])

    def _places(self, row: Line) -> list[str]:
        return [self.layout.cell(row, role) for role in self.place_roles]

    def _has_number(self, row: Line) -> bool:
        return cells.number(self.layout.cell(row, self.number_role)) is not None

    def _has_digits(self, row: Line) -> bool:
        return any(cells.number(cell) is not None for cell in row.filled)


def _is_whole(row: Line, record: Row, layout: Layout, kind: Kind) -> bool:
    """Whether the row's cells lie under their headings and name its places."""
    overflow = row.cells[len(layout.header.cells) :] if layout.header else ()
    if any(cells.number(cell) is not None for cell in overflow):
        record.complain(
            "it has more cells than the header. Put quotes round a cell that holds the separator."
        )
        return False
    for role in ["name"] if kind is LOCATIONS else ["from", "to"]:
        if not record[role] or cells.is_error(record[role]):
            record.complain(
                f"`{' | '.join(row.cells):.100}` has no place under {role}. "
                "Fill it in, with the same separator as the other rows."
            )
            return False
    return True


def _assumptions(layout: Layout, data: list[Line], skipped: list[Line]) -> list[str]:
    notices = []
    if layout.guessed:
        roles = sorted(layout.guessed, key=layout.columns.__getitem__)
        taken = ", ".join(f"{layout.columns[role] + 1} as {role}" for role in roles)
        notices.append(f"without headings to go by, took column {taken}.")
    used = {at for row in data for at, cell in enumerate(row.cells) if cell}
    if unread := sorted(used - set(layout.columns.values())):
        header = layout.header or Line(0, ())
        names = (f"'{header[at]}'" if header[at] else str(at + 1) for at in unread)
        notices.append(f"did not use the column{'s' * (len(unread) > 1)} {some(names)}.")
    if skipped:
        quoted = some((f"'{' '.join(row.filled):.40}'" for row in skipped), 4)
        notices.append(f"skipped {lines(row.line for row in skipped)} as not data: {quoted}.")
    return notices
