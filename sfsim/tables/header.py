"""Finding which column is which: by the header where there is one, else by what the cells hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sfsim.errors import InputError
from sfsim.tables.cells import NOTHING, flag, number
from sfsim.tables.colours import looks_like_colour
from sfsim.tables.columns import LOCATIONS, ROUTES, Kind, matches
from sfsim.tables.grid import Line
from sfsim.text.names import pick_key

_JOINER = re.compile(r" (?:-|to) |\s?(?:[–—→↔]|<?-+>)\s?")
_SKIP = ("", "-", "_")


@dataclass
class Layout:
    header: Line | None
    columns: dict[str, int]
    guessed: list[str] = field(default_factory=list)  # the roles that no heading gave
    joined: int | None = None  # a column that holds both places, as in `Alder Quay - Birch Hill`

    def cell(self, row: Line, role: str) -> str:
        if self.joined is not None and role in ("from", "to"):
            ends = _JOINER.split(row[self.joined])
            return (ends if len(ends) == 2 else [row[self.joined], ""])[role == "to"].strip()
        return row[self.columns[role]] if role in self.columns else ""


def find_header(rows: Sequence[Line], kind: Kind) -> Line | None:
    """The row with the most known headings, above the first few rows that hold numbers."""
    best, most, data_rows = None, min(len(kind.needed), 2) - 1, 0
    for row in rows[:100]:
        if any(number(cell) is not None for cell in row.filled):
            data_rows += len(row.filled) > 2
            if data_rows > 3:
                break
            continue
        known = sum(bool(kind.roles(cell)) for cell in row.filled)
        if known > most and (len(kind.needed) > 1 or known > 1 or row in rows[:3]):
            best, most = row, known
    return best


def find_layout(rows: Sequence[Line], kind: Kind, given: Sequence[str] | None) -> Layout:
    """Raises InputError, without the file's name, if the columns are missing or in doubt."""
    header = find_header(rows, kind)
    if given:
        layout = Layout(header, _given_columns(given, kind))
    else:
        layout = Layout(header, _headed_columns(header, kind) if header else {})
        body = [row for row in rows if not header or row.line > header.line]
        _Guesser(layout, kind, [row for row in body if len(row.filled) > 1] or body).guess()
    if missing := [role for role in kind.needed if role not in layout.columns]:
        shown = header or max(rows[:20], key=lambda row: len(row.filled))
        raise InputError(
            f"found no column for {' or '.join(missing)} in `{' | '.join(shown.cells):.100}` "
            f"(line {shown.line}). Check that this is the table of {kind.name}. {_remedy(kind)}"
        )
    return layout


def _remedy(kind: Kind) -> str:
    example = ",".join([*kind.needed, "-"])
    return (
        f"Head the columns {', '.join(kind.needed)} and so on, or import with their order given, "
        f"as in {kind.option} {example} (a dash skips one)."
    )


def _given_columns(given: Sequence[str], kind: Kind) -> dict[str, int]:
    named = [(at, name) for at, name in enumerate(given) if name.strip() not in _SKIP]
    columns = {pick_key(name, kind.headings, "column"): at for at, name in named}
    if len(columns) < len(named):
        raise InputError(f"{kind.option} names a column twice. Put a dash for one to skip.")
    return columns


def _headed_columns(header: Line, kind: Kind) -> dict[str, int]:
    claims: dict[tuple[int, str], list[int]] = {}
    for at, cell in enumerate(header.cells):
        for claim in kind.roles(cell):
            claims.setdefault(claim, []).append(at)
    columns: dict[str, int] = {}
    for weakness, role in sorted(claims, key=lambda claim: claim[0]):
        free = [at for at in claims[weakness, role] if at not in columns.values()]
        if role in columns or not free:
            continue
        if role == "colour" and (0, "colour_2") not in claims:
            columns.update(zip(("colour", "colour_2", "colour_3"), free, strict=False))
        elif len(free) == 1 or (weakness and role == "from" and len(free) == 2):
            columns[role] = free[0]
        else:
            rivals = " and ".join(f"'{header[at]}'" for at in free)
            raise InputError(
                f"on line {header.line}, {rivals} could each be {role}. {_remedy(kind)}"
            )
    return columns


class _Guesser:
    """Gives the roles that no heading gave to the columns whose cells suit them."""

    def __init__(self, layout: Layout, kind: Kind, body: Sequence[Line]) -> None:
        self.layout, self.kind = layout, kind
        header = layout.header or Line(0, ())
        self.cells = {
            at: [row[at] for row in body if row[at]]
            for at in range(max((len(row.cells) for row in body), default=0))
            if at not in layout.columns.values() and not matches(kind.foreign, header[at])
        }
        self.full = [at for at, cells in self.cells.items() if len(cells) > len(body) / 2]

    def guess(self) -> None:
        numbers = [at for at in self._mostly(_is_number) if not self._counts_rows(at)]
        words = [at for at in self.full if at not in self._mostly(_is_number)]
        if self.kind is LOCATIONS:
            self._assign(["name"], words[:1])
            self._assign(["x", "y"] if not self.layout.header else [], numbers, exactly=True)
            return
        colours = self._mostly(looks_like_colour) if self.kind is ROUTES else []
        places = [at for at in words if at not in colours]
        others = self._guess_places(places)
        if self.kind is ROUTES:
            self._guess_lane_columns(numbers, colours, others)
        else:
            self._assign(["points"], numbers, exactly=True)

    def _guess_places(self, columns: list[int]) -> list[int]:
        """Returns the columns of words that are left."""
        wanted = [role for role in ("from", "to") if role not in self.layout.columns]
        joined = self._mostly(lambda cell: len(_JOINER.split(cell)) == 2)
        if len(wanted) == 2 and len(joined) == 1:
            self.layout.joined = joined[0]
            self._assign(wanted, joined * 2)
            return [at for at in columns if at not in joined]
        if len(wanted) == 2 and len(columns) > 2:  # the two ends share names; other words do not
            pairs = [(a, b) for a in columns for b in columns if a < b]
            ends = max(pairs, key=lambda pair: len({*self.cells[pair[0]]} & {*self.cells[pair[1]]}))
            columns = [*ends, *(at for at in columns if at not in ends)]
        self._assign(wanted, columns)
        return columns[len(wanted) :]

    def _guess_lane_columns(self, numbers: list[int], colours: list[int], words: list[int]) -> None:
        if self.layout.header:
            self._assign(["colour"], [at for at in colours if at not in self._mostly(_is_flag)][:1])
            self._assign(["length"], numbers, exactly=True)
            return
        if words and (colours or len(words) > 1) and set(words) & set(self._mostly(_is_flag)):
            raise InputError(f"a column of yes and no has no heading. {_remedy(self.kind)}")
        self._assign(["colour", "colour_2", "colour_3"], colours or words[:1])
        # Every lane has a length, and most have no ferry.
        lengths = [at for at in numbers if at in self.full and 0 not in map(number, self.cells[at])]
        self._assign(["length"], lengths or numbers[:1], exactly=True)
        rest = [at for at in numbers if at != self.layout.columns.get("length")]
        self._assign(["ferries"], rest, exactly=True)

    def _assign(self, roles: list[str], columns: list[int], exactly: bool = False) -> None:
        roles = [role for role in roles if role not in self.layout.columns]
        if exactly and roles and len(columns) > len(roles):
            rivals = " and ".join(str(at + 1) for at in columns)
            raise InputError(
                f"columns {rivals} could each be {' or '.join(roles)}. {_remedy(self.kind)}"
            )
        for role, at in zip(roles, columns, strict=False):
            self.layout.columns[role] = at
            self.layout.guessed.append(role)

    def _mostly(self, test: Callable[[str], bool]) -> list[int]:
        return [at for at, cells in self.cells.items() if sum(map(test, cells)) > len(cells) / 2]

    def _counts_rows(self, at: int) -> bool:
        """Whether this is a first column of 1, 2, 3 and so on."""
        values = [value for value in map(number, self.cells[at]) if value is not None]
        return at == 0 and values == [values[0] + step for step in range(len(values))]


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _is_flag(cell: str) -> bool:
    return cell.lower() not in (*NOTHING, "x") and flag(cell) is not None
