"""Which column is which: as the user says, or by the headings, or else by what the cells hold."""

import re
from collections.abc import Sequence, Set

from sfsim.errors import InputError
from sfsim.tables.grid import Line
from sfsim.tables.guessing import Guesser, part_joint_column
from sfsim.tables.header import Column, Layout, find_header, read_headings
from sfsim.tables.kinds import ENDS, TICKETS, Kind
from sfsim.text.names import pick_key

BOTH_ENDS = "places"
_SKIP = ("", "-", "_")


def find_layout(lines: Sequence[Line], kind: Kind, given: Sequence[str], known: Set[str]) -> Layout:
    """Raises InputError, without the file's name, if the columns are missing or in doubt."""
    layout = Layout(find_header(lines, kind, known))
    columns = _columns(lines, layout.header, len(given))
    if given:
        layout.columns = _given_roles(given, kind)
        if layout.is_joint:
            layout.pairs = part_joint_column(columns[layout.columns["from"]], known)
    else:
        read_headings(layout, columns, kind)
        Guesser(layout, columns, kind, known).guess()
    missing = [role for role in kind.needed if role not in layout.columns]
    spare = [c for c in columns if c.at not in layout.columns.values() and _may_count(c, kind)]
    if kind is TICKETS and missing == ["points"] and (given or not spare):
        missing = []  # a deck that is still to be priced
    if missing:
        shown = layout.header or max(lines[:20], key=lambda line: len(line.filled))
        layout.doubts.append(
            f"found no column for {' or '.join(missing)} in `{' | '.join(shown.cells):.100}` "
            f"(line {shown.number}). Check that this is the table of {kind.name}"
        )
        if missing == [kind.needed[-1]] and (numbers := [c for c in spare if c.numbers]):
            layout.columns[missing.pop()] = numbers[0].at
    if layout.doubts:
        doubts = "; ".join(layout.doubts)
        raise InputError(f"{doubts}. {_remedy(None if missing else layout, columns, kind)}")
    return layout


def named_columns(given: Sequence[str]) -> list[int]:
    return [at for at, word in enumerate(given) if word.strip() not in _SKIP]


def _columns(lines: Sequence[Line], header: Line | None, fewest: int) -> list[Column]:
    header = header or Line(0, ())
    body = [line for line in lines if line.number > header.number]
    wide = [line for line in body if len(line.filled) > 1]
    body = wide if len(wide) > 1 or (len(body) < 4 and wide) else body  # without titles and notes
    width = max(fewest, *(len(line.cells) for line in (header, *body)))
    return [Column(at, header[at], [line[at] for line in body]) for at in range(width)]


def _may_count(column: Column, kind: Kind) -> bool:
    """Whether an unused column might be meant as the lengths or the points."""
    if kind.is_foreign(column.heading):
        return True
    return column.mostly(re.compile(r"\d").search) and not column.is_id


def _given_roles(given: Sequence[str], kind: Kind) -> dict[str, int]:
    choices = [*kind.headings, *([BOTH_ENDS, "type"] if kind.has_ends else [])]
    named = [(pick_key(given[at], choices, "column"), at) for at in named_columns(given)]
    roles = [(role, at) for name, at in named for role in (ENDS if name == BOTH_ENDS else [name])]
    if len(dict(roles)) < len(roles):
        raise InputError(f"{kind.option} names a column twice. Put a dash for one to skip.")
    return dict(roles)


def _remedy(likeliest: Layout | None, columns: Sequence[Column], kind: Kind) -> str:
    """The option for the likeliest reading of this very table, if there is one."""
    headings = f"head the columns {', '.join(kind.needed)} and so on"
    if not likeliest:
        return f"If it is, {headings}, or name them in order with {kind.option}."
    roles = {at: role for role, at in likeliest.columns.items()}
    if likeliest.is_joint:
        roles[likeliest.columns["from"]] = BOTH_ENDS
    last = max([*roles, *(column.at for column in columns if column.filled)])
    order = ",".join(roles.get(at, "-") for at in range(last + 1))
    return (
        f"If this order is right, import with {kind.option} {order} (a dash skips a column). "
        f"Or {headings}."
    )
