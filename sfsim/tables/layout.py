"""Which column is which: as the user says, or by the headings and the cells, or else a question."""

import re
from collections.abc import Sequence, Set

from sfsim.errors import InputError
from sfsim.tables.columns import ColumnReader, part_joint_column
from sfsim.tables.grid import Line
from sfsim.tables.header import Column, Layout, find_header, read_headings
from sfsim.tables.kinds import ENDS, ROUTES, TICKETS, Kind
from sfsim.tables.sources import Source
from sfsim.text.names import pick_key
from sfsim.text.wording import listed, some

BOTH_ENDS = "places"
_SKIP = ("", "-", "_")
_SHOWN_ROWS, _SHOWN_WIDTH = 4, 20


def find_layout(lines: Sequence[Line], kind: Kind, source: Source, known: Set[str]) -> Layout:
    """Raises InputError, without the file's name, if the columns are missing or in doubt."""
    layout, given = Layout(find_header(lines, kind, known)), source.columns
    columns = _columns(lines, layout.header, len(given))
    if given:
        layout.columns = _given_roles(source, kind)
        if layout.is_joint:
            layout.pairs = part_joint_column(columns[layout.columns["from"]], known)
    else:
        read_headings(layout, columns, kind)
        reader = ColumnReader(layout, columns, kind, known)
        reader.read()
        if source.option or not layout.header:  # an edition's folder may have columns of its own
            reader.doubt_the_rest()
    possible = {*layout.columns, *(role for roles in layout.doubts.values() for role in roles)}
    missing = [role for role in kind.needed if role not in possible]
    spare = [c for c in columns if c.at not in layout.columns.values() and _may_count(c, kind)]
    if kind == TICKETS and missing == ["points"] and (given or not spare):
        missing = []  # a deck that is still to be priced
    if missing or layout.doubts:
        raise InputError("\n".join(_question(layout, columns, missing, kind, source)))
    return layout


def named_columns(given: Sequence[str]) -> list[int]:
    return [at for at, word in enumerate(given) if word.strip() not in _SKIP]


def _columns(lines: Sequence[Line], header: Line | None, fewest: int) -> list[Column]:
    header = header or Line(0, ())
    body = [line for line in lines if line.number > header.number]
    wide = [line for line in body if len(line.filled) > 1]
    body = wide if len(wide) > 1 or (len(body) < 4 and wide) else body  # without titles and notes
    if not header.cells and len(body) > 1 and body[1].has_number and not body[0].has_number:
        header, *body = body  # in words that are not known, but may help the user
    width = max(fewest, *(len(line.cells) for line in (header, *body)))
    return [Column(at, header[at], [line[at] for line in body]) for at in range(width)]


def _may_count(column: Column, kind: Kind) -> bool:
    """Whether an unused column might be meant as the lengths or the points."""
    if kind.is_foreign(column.heading):
        return True
    return column.mostly(re.compile(r"\d").search) and not column.is_id


def _given_roles(source: Source, kind: Kind) -> dict[str, int]:
    given = source.columns
    if "?" in given:
        raise InputError(f"{source.option} still has a ?. Name that column, or put a dash.")
    choices = [*kind.headings, *([BOTH_ENDS, "type"] if kind.has_ends else [])]
    named = [(pick_key(given[at], choices, "column"), at) for at in named_columns(given)]
    roles = [(role, at) for name, at in named for role in (ENDS if name == BOTH_ENDS else [name])]
    if len(dict(roles)) < len(roles):
        raise InputError(f"{source.option} names a column twice. Put a dash for one to skip.")
    return dict(roles)


def _question(
    layout: Layout, columns: Sequence[Column], missing: Sequence[str], kind: Kind, source: Source
) -> list[str]:
    """The first rows, and what each column could be. The answer is left to the user."""
    roles = {at: role for role, at in layout.columns.items()}
    if layout.is_joint:
        roles[layout.columns["from"]] = BOTH_ENDS
    filled = [column for column in columns if column.filled or column.at in roles]
    doubts = {c.at: [*missing] for c in filled if missing and c.at not in roles} | layout.doubts
    if missing:
        said = [f"found no column for {' or '.join(missing)}. Is this the table of {kind.name}?"]
    else:
        numbers = listed(at + 1 for at in sorted(doubts))
        said = [f"cannot tell what is in column{'s' * (len(doubts) > 1)} {numbers}."]
    said += _first_rows(filled)
    for column in (column for column in filled if column.at in doubts):
        values = some((f"{cell:.{_SHOWN_WIDTH}}" for cell in dict.fromkeys(column.filled)), 5)
        meanings = ", ".join(doubts[column.at])
        said.append(f"Column {column.at + 1} ({values}) could be {meanings} or something to skip.")
    if not source.option:
        return [*said, f"Head the columns {', '.join(kind.needed)} and so on."]
    last = max((column.at for column in filled), default=0)
    order = ",".join("?" if at in doubts else roles.get(at, "-") for at in range(last + 1))
    if "?" in order:
        said.append(f"Put a name for each ?, or a dash to skip it, in {source.option} {order}")
    else:
        said.append(f"If it is, name its columns in order with {source.option}.")
    if kind == TICKETS and any(ROUTES.roles(c.heading) == [(0, "length")] for c in filled):
        said.append("A second file of routes goes after --more-routes.")
    return said


def _first_rows(columns: Sequence[Column]) -> list[str]:
    has_header = any(column.heading for column in columns)
    shown = [
        [str(column.at + 1), *[column.heading] * has_header, *column.cells[:_SHOWN_ROWS]]
        for column in columns
    ]
    widths = [min(max(map(len, cells)), _SHOWN_WIDTH) for cells in shown]
    return [
        "".join(
            f"  {cell:{n}.{_SHOWN_WIDTH}}" for cell, n in zip(row, widths, strict=True)
        ).rstrip()
        for row in zip(*shown, strict=True)
    ]
