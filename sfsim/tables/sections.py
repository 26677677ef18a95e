"""Picking one table out of a sheet that holds several, one below or beside another."""

from collections.abc import Sequence
from itertools import groupby, islice

from sfsim.tables.cells import number
from sfsim.tables.columns import LOCATIONS, ROUTES, TICKETS, Kind, matches
from sfsim.tables.grid import Line

# Matching headings is slow, so a large file that is no board is not searched to its end.
_MOST_ROWS, _MOST_CELLS = 100, 30


def heads(cells: Sequence[str], kind: Kind) -> bool:
    """Whether these headings have a table's own columns, and none that marks a table of lanes."""
    roles = {role for cell in cells for _, role in kind.roles(cell)}
    is_lanes = "points" in roles and any(matches("colou?r", cell) for cell in cells)
    return roles >= {*kind.needed} and len(roles) > 1 and not is_lanes


def own_section(rows: list[Line], kind: Kind) -> tuple[list[Line], str | None]:
    """This table's rows and, if the sheet holds other tables too, where it was found."""
    narrow = (row for row in rows if 1 < len(row.filled) <= _MOST_CELLS)
    all_words = (row for row in narrow if all(number(cell) is None for cell in row.filled))
    headers = [
        (row, columns, found)
        for row in islice(all_words, _MOST_ROWS)
        for columns in _blocks(row)
        if (found := _kind_of(row.cells[columns]))
    ]
    own = [(row, columns) for row, columns, found in headers if found is kind]
    others = [(row, columns) for row, columns, found in headers if found is not kind]
    if not own or not others:
        return rows, None
    header, columns = own[0]
    left = columns.start
    right = min((at.start for _, at in others if at.start >= columns.stop), default=None)
    below = [
        row.line
        for row, at in others
        if row.line > header.line and at.start < columns.stop and at.stop > left
    ]
    end = min(below, default=rows[-1].line + 1)
    cut = [Line(row.line, row.cells[left:right]) for row in rows if header.line <= row.line < end]
    return [row for row in cut if row.filled], f"line {header.line}, column {left + 1}"


def _blocks(row: Line) -> list[slice]:
    """The runs of filled cells."""
    runs = groupby(range(len(row.cells)), key=lambda at: bool(row.cells[at]))
    return [slice(run[0], run[-1] + 1) for run in ([*run] for filled, run in runs if filled)]


def _kind_of(cells: Sequence[str]) -> Kind | None:
    """None if the headings suit no table, or both lanes and tickets."""
    kinds = [kind for kind in (ROUTES, TICKETS) if heads(cells, kind)]
    if not kinds and heads(cells, LOCATIONS):
        return LOCATIONS
    return kinds[0] if len(kinds) == 1 else None
