"""Finding a table's header, and the columns that its headings name."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from sfsim.tables.cells import is_number, number
from sfsim.tables.grid import Line
from sfsim.tables.kinds import ENDS, Kind, has_word
from sfsim.tables.pairs import name_key

_NUMBER_ROLES = ("length", "points", "x", "y")


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    cells: list[str]  # one for each line of the body

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numbers(self) -> list[float]:
        """Its values, if it mostly has numbers."""
        values = [value for value in map(number, self.filled) if value is not None]
        return values if len(values) > len(self.filled) / 2 else []

    @property
    def is_full(self) -> bool:
        return len(self.filled) > len(self.cells) / 2

    @property
    def is_id(self) -> bool:
        """Whether it is headed as an id, or counts the rows: first, or too far to be chance."""
        values = self.numbers
        counts_up = bool(values) and values == [values[0] + step for step in range(len(values))]
        return has_word("id|idx|index|key", self.heading) or (
            counts_up and (self.at == 0 or len(values) > 9)
        )

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.filled) > len(self.filled) / 2


@dataclass
class Layout:
    """Which column has which role."""

    header: Line | None
    columns: dict[str, int] = field(default_factory=dict)
    guessed: list[str] = field(default_factory=list)  # the roles that no heading gave
    doubts: dict[int, list[str]] = field(default_factory=dict)  # what a column could be
    pairs: dict[str, tuple[str, str]] = field(default_factory=dict)  # the cells of a joint column

    @property
    def is_joint(self) -> bool:
        """Whether one column holds both places, as in `Alder Quay - Birch Hill`."""
        return self.columns.get("from", -1) == self.columns.get("to")

    def cell(self, line: Line, role: str) -> str:
        text = line[self.columns[role]] if role in self.columns else ""
        if role in ENDS and self.is_joint:
            return self.pairs.get(text, (text, ""))[role == "to"]
        return text


def find_header(lines: Sequence[Line], kind: Kind, known: Set[str] = frozenset()) -> Line | None:
    """The line with the most known headings, above the first few lines that hold numbers."""
    best, most, data_lines = None, min(len(kind.needed), 2) - 1, 0
    for line in lines[:100]:
        data_lines += line.has_number and len(line.filled) > 2
        if data_lines > 3:
            break
        if line.has_number or all(name_key(cell) in known for cell in line.filled):
            continue
        count = sum(bool(kind.roles(cell)) for cell in line.filled)
        if count > most and (len(kind.needed) > 1 or count > 1 or line in lines[:3]):
            best, most = line, count
    return best


def read_headings(layout: Layout, columns: Sequence[Column], kind: Kind) -> None:
    claims: dict[tuple[int, str], list[Column]] = {}
    for column in columns:
        for claim in kind.roles(column.heading):
            claims.setdefault(claim, []).append(column)
    for weakness, role in sorted(claims, key=lambda claim: claim[0]):
        free = [c for c in claims[weakness, role] if c.at not in layout.columns.values()]
        suited = [column for column in free if _suits(column, role)]
        free = suited if suited or (weakness and role == "district") else free
        if role in layout.columns or not free:
            continue
        if role == "colour" and not weakness and (0, "colour_2") not in claims:
            roles = ("colour", "colour_2", "colour_3")
            layout.columns.update(zip(roles, (column.at for column in free), strict=False))
            continue
        layout.columns[role] = free[0].at
        is_two_ends = weakness and role == "from" and len(free) == 2
        if len(free) > 1 and not is_two_ends and role not in ("id", "tunnel", "long"):
            layout.doubts |= {column.at: [role] for column in free}


def _suits(column: Column, role: str) -> bool:
    if role == "district":
        return column.mostly(re.compile(r"\d").search)
    if role in _NUMBER_ROLES:
        return column.mostly(lambda cell: any(map(is_number, cell.split())))
    return not column.numbers if role in (*ENDS, "name", "colour") and column.filled else True
