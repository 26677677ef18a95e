"""The sheets of an .xlsx or .ods workbook as rows of cells."""

import io
import re
import warnings
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sfsim.errors import InputError
from sfsim.tables.grid import Line, RawLines, collect_lines
from sfsim.tables.limits import MAX_TABLE_COLUMNS, MAX_UNPACKED_BYTES

_LAST_ROW = 2**20  # of any spreadsheet
_MERGED_DOWN = rb'<mergeCell ref="([A-Z]{1,2})(\d+):\1(\d+)"'
_HIDDEN_ROW = rb'<row r="(\d+)"[^<>]{0,300} hidden="(?:1|true)"'

_Merged = dict[int, list[tuple[int, int]]]  # by first line, each merged cell's column and last line


def is_workbook(data: bytes) -> bool:
    """Any spreadsheet's own format, whether or not it can be read."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


class Book(ABC):
    """A file of several named tables."""

    part = "sheet"  # what its format calls one

    def __init__(self, path: Path, sheets: list[str]) -> None:
        self.path, self.sheets = path, sheets
        self._lines: dict[str, list[Line]] = {}
        self.faded: dict[str, set[int]] = {}  # the hidden or struck-out lines of the sheets read

    def name(self, sheet: str) -> str:
        return f"{self.path}, {self.part} {sheet}"

    def lines(self, sheet: str) -> list[Line]:
        if sheet not in self._lines:
            self.faded[sheet] = set()
            with _reading(self.path):
                self._lines[sheet] = collect_lines(self._cells(sheet), self.name(sheet))
        return self._lines[sheet]

    @abstractmethod
    def _cells(self, sheet: str) -> RawLines: ...


def read_workbook(data: bytes, path: Path) -> Book:
    with _reading(path):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path} unpacks past the limit of {MAX_UNPACKED_BYTES // 2**20} MB. "
                "Copy the board's sheets into a workbook of their own."
            )
        return (_Ods if path.suffix.lower() == ".ods" else _Xlsx)(data, path)


class _Xlsx(Book):
    def __init__(self, data: bytes, path: Path) -> None:
        import openpyxl

        self._values, self._formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
            for values in (True, False)
        )
        shown = [sheet for sheet in self._values.worksheets if sheet.sheet_state == "visible"]
        super().__init__(path, [sheet.title for sheet in shown])

    def _cells(self, sheet: str) -> RawLines:
        from openpyxl.utils import column_index_from_string

        # openpyxl tells of merged cells and hidden rows only if it loads a whole workbook.
        with self._values[sheet]._get_source() as source:
            markup = source.read()
        self.faded[sheet].update(map(int, re.findall(_HIDDEN_ROW, markup)))
        merged: _Merged = {}
        for letters, top, bottom in re.findall(_MERGED_DOWN, markup):
            column = column_index_from_string(letters.decode()) - 1
            merged.setdefault(int(top), []).append((column, int(bottom)))
        return _unmerged(self._plain_cells(sheet), merged)

    def _plain_cells(self, sheet: str) -> RawLines:
        values, formulas = self._values[sheet], self._formulas[sheet]
        values.reset_dimensions()  # some programs record the wrong size
        formulas.reset_dimensions()
        for line, row, written in zip(range(1, _LAST_ROW + 1), values, formulas, strict=False):
            first = next((cell for cell in row if cell.value is not None), None)
            if first is not None and first.font.strike:
                self.faded[sheet].add(line)
            yield line, list(map(_xlsx_text, row, written))


class _Ods(Book):
    def __init__(self, data: bytes, path: Path) -> None:
        if find_spec("odfdo") is None:
            raise InputError(
                f"Reading {path} needs odfdo. Run: pip install 'sfsim[ods]', or save it as .xlsx."
            )
        from odfdo import Document

        document = Document(io.BytesIO(data))
        self._tables: dict[str, Any] = {
            str(table.name): table
            for at, table in enumerate(document.body.tables)
            if document.get_table_displayed(at)
        }
        super().__init__(path, list(self._tables))

    def _cells(self, sheet: str) -> RawLines:
        merged: _Merged = {}
        return _unmerged(self._plain_cells(sheet, merged), merged)

    def _plain_cells(self, sheet: str, merged: _Merged) -> RawLines:
        """Equal rows and cells are stored once with a count, which is huge for the empty ones."""
        line = 1
        for row in self._tables[sheet].get_elements("descendant::table:table-row"):
            cells: list[str] = []
            for cell in row.children:
                if (down := cell.span_area()[1]) > 1:
                    merged.setdefault(line, []).append((len(cells), line + down - 1))
                cells += [_ods_text(cell)] * min(cell.repeated or 1, MAX_TABLE_COLUMNS + 1)
            lines = range(line, line + (row.repeated or 1))
            for number in lines if any(map(str.strip, cells)) else lines[:1]:
                if row.get_attribute("table:visibility") in ("collapse", "filter"):
                    self.faded[sheet].add(number)
                yield number, list(cells)
            line = lines.stop


def _unmerged(lines: RawLines, merged: _Merged) -> RawLines:
    """A cell merged over several rows counts in each."""
    carried: dict[int, tuple[str, int]] = {}
    for line, cells in lines:
        for column, (text, last) in carried.items():
            if line <= last and column < len(cells) and any(cells):
                cells[column] = text
        for column, last in merged.get(line, ()):
            if column < len(cells):
                carried[column] = cells[column], last
        yield line, cells


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl lacks
            yield
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything in its library
        raise InputError(
            f"{path} is not an .xlsx or .ods workbook, or is damaged or has a password. "
            "Save it again as .xlsx or CSV."
        ) from None


def _xlsx_text(cell: Any, written: Any) -> str:
    """A formula that was never worked out shows as itself, so that it is not taken for a blank."""
    value = written.value if cell.value is None and cell.data_type == "n" else cell.value
    return "" if value is None else str(value)


def _ods_text(cell: Any) -> str:
    """Text is taken as it is shown, since the value of an error such as #N/A is blank."""
    if cell.type in ("float", "boolean"):
        return str(cell.value)
    spaces = "text:p | text:p//text:s | text:p//text:tab | text:p//text:line-break"
    parts = cell.xpath(f"text:p//text() | {spaces}")  # which leaves out comments and links' targets
    return "".join(part if isinstance(part, str) else " " for part in parts)
