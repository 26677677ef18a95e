"""Opening a table: a text file, or the right sheet of a workbook."""

import re
from dataclasses import dataclass
from pathlib import Path

from sfsim.errors import InputError
from sfsim.tables.columns import LOCATIONS, Kind, matches
from sfsim.tables.encodings import decode, read_bytes
from sfsim.tables.findings import Findings, lines
from sfsim.tables.grid import Line, split_text
from sfsim.tables.header import find_header
from sfsim.tables.sections import heads
from sfsim.tables.workbook import Workbook, is_workbook
from sfsim.text.names import fold, suggest
from sfsim.text.wording import some


@dataclass(frozen=True)
class Source:
    path: Path
    sheet: str | None = None
    columns: tuple[str, ...] = ()  # the columns' roles in order, where the user gave them
    encoding: str | None = None

    @classmethod
    def named(cls, text: str, columns: str = "", encoding: str | None = None) -> "Source":
        """As on the command line, where `board.xlsx:Lanes` is one sheet of a workbook."""
        found = re.fullmatch(r"(.+\.xls[xm]):([^/\\]+)", text, re.IGNORECASE)
        path, sheet = found.groups() if found else (text, None)
        roles = tuple(columns.split(",")) if columns else ()
        return cls(Path(path).expanduser(), sheet, roles, encoding)


def tickets_beside(routes: Path) -> str:
    """Where the tickets are if the user names only the routes."""
    if not is_workbook(read_bytes(routes)):
        raise InputError(f"Name the tickets' file too, as in `sfsim map import {routes} TICKETS`.")
    return str(routes)


def locations_sheet(routes: Path) -> str | None:
    """The sheet of the routes' workbook that is named and headed as a table of locations."""
    if routes.suffix.lower() != ".xlsx" or not is_workbook(data := read_bytes(routes)):
        return None
    book = Workbook(data, routes)
    sheets = [s for s in _sheets_named_for(book, LOCATIONS) if _is_headed(book.rows(s), LOCATIONS)]
    return f"{routes}:{sheets[0]}" if len(sheets) == 1 else None


def open_rows(source: Source, kind: Kind, findings: Findings) -> tuple[str, list[Line]]:
    """What to call the table in messages, and its rows."""
    data = read_bytes(source.path)
    if is_workbook(data):
        book = Workbook(data, source.path)
        sheet = _choose_sheet(book, source, kind)
        findings.notices.append(f"Read the {kind.name} from the sheet {sheet} of {source.path}.")
        name, rows = f"{source.path}, sheet {sheet}", book.rows(sheet)
        if faded := book.hidden_or_struck(sheet) & {row.line for row in rows}:
            findings.notices.append(
                f"{name}, {lines(faded)}: hidden or struck out, but read like any other row. "
                "Delete what is not on the board."
            )
        return name, rows
    text, guess = decode(data, source.path, source.encoding)
    if guess:
        example = re.findall(r"[\w ]{0,20}[^\x00-\x7f][\w ]{0,20}", text)[0].strip()
        findings.notices.append(
            f"{source.path} is not UTF-8, and was read as {guess}. If '{example}' looks wrong, "
            "save it as UTF-8 or import with --encoding."
        )
        findings.suspects.append(findings.notices[-1])
    if text.lstrip().startswith(("{", '["', "[{", "[\n", "<?xml", "<!", "<html", "<table", "%PDF")):
        raise InputError(f"{source.path} is not a plain table. Save it as CSV or .xlsx.")
    return str(source.path), split_text(text, str(source.path), max(len(kind.needed), 2))


def _sheets_named_for(book: Workbook, kind: Kind) -> list[str]:
    return [
        sheet
        for sheet in book.sheets
        if any(matches(kind.sheet_names, word) for word in (sheet, *sheet.split()))
    ]


def _choose_sheet(book: Workbook, source: Source, kind: Kind) -> str:
    if source.sheet is not None:
        for sheet in book.sheets:
            if fold(sheet) == fold(source.sheet):
                return sheet
        remedy = suggest(source.sheet, book.sheets)
        raise InputError(f"{source.path} has no sheet '{source.sheet}'. {remedy}")
    fitting = _sheets_named_for(book, kind)
    if len(fitting) != 1:
        filled = {sheet: rows for sheet in fitting or book.sheets if (rows := book.rows(sheet))}
        fitting = [sheet for sheet, rows in filled.items() if _is_headed(rows, kind)] or [*filled]
    if not fitting:
        raise InputError(f"{source.path} is empty. Add the {kind.name}.")
    if len(fitting) > 1:
        raise InputError(
            f"{source.path}: the {kind.name} could be on any of the sheets {some(fitting)}. "
            f"Name one after the file, as in '{source.path}:{fitting[0]}'."
        )
    return fitting[0]


def _is_headed(rows: list[Line], kind: Kind) -> bool:
    header = find_header(rows, kind)
    return header is not None and heads(header.filled, kind)
