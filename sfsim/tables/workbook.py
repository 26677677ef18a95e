"""The sheets of an .xlsx workbook as rows of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sfsim.errors import InputError
from sfsim.tables.grid import Line, RawLines, collect_lines
from sfsim.tables.limits import MAX_UNPACKED_BYTES

_LAST_ROW = 2**20  # of any spreadsheet
_MERGED_DOWN = rb'<mergeCell ref="([A-Z]{1,2})(\d+):\1(\d+)"'
_HIDDEN_ROW = rb'<row r="(\d+)"[^<>]{0,300} hidden="(?:1|true)"'


def is_workbook(data: bytes) -> bool:
    """Any spreadsheet's own format, whether or not it can be read."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


class Workbook:
    def __init__(self, data: bytes, path: Path) -> None:
        import openpyxl

        self._path = path
        self._lines: dict[str, list[Line]] = {}
        self._struck: dict[str, set[int]] = {}
        with self._reading():
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if unpacked > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{path} unpacks past the limit of {MAX_UNPACKED_BYTES // 2**20} MB. "
                    "Copy the board's sheets into a workbook of their own."
                )
            self._values, self._formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
                for values in (True, False)
            )
        self.sheets: list[str] = [
            sheet.title for sheet in self._values.worksheets if sheet.sheet_state == "visible"
        ]

    def lines(self, sheet: str) -> list[Line]:
        if sheet not in self._lines:
            name = f"{self._path}, sheet {sheet}"
            with self._reading():
                self._lines[sheet] = collect_lines(self._cells(sheet), name)
        return self._lines[sheet]

    def hidden_or_struck(self, sheet: str) -> set[int]:
        """The lines that their maker may no longer mean, once the sheet's rows have been read."""
        with self._reading():
            hidden = re.findall(_HIDDEN_ROW, self._markup(sheet))
        return self._struck.get(sheet, set()) | {int(line) for line in hidden}

    def _markup(self, sheet: str) -> bytes:
        """openpyxl tells of merged cells and hidden rows only if it loads a whole workbook."""
        with self._values[sheet]._get_source() as source:
            return bytes(source.read())

    def _cells(self, sheet: str) -> RawLines:
        """A cell merged over several rows counts in each."""
        from openpyxl.utils import column_index_from_string

        merged: dict[int, list[tuple[int, int]]] = {}
        for letters, top, bottom in re.findall(_MERGED_DOWN, self._markup(sheet)):
            column = column_index_from_string(letters.decode()) - 1
            merged.setdefault(int(top), []).append((column, int(bottom)))
        carried: dict[int, tuple[str, int]] = {}
        for line, cells in self._plain_cells(sheet):
            for column, (text, last) in carried.items():
                if line <= last and column < len(cells) and any(cells):
                    cells[column] = text
            for column, last in merged.get(line, ()):
                if column < len(cells):
                    carried[column] = cells[column], last
            yield line, cells

    def _plain_cells(self, sheet: str) -> RawLines:
        values, formulas = self._values[sheet], self._formulas[sheet]
        values.reset_dimensions()  # some programs record the wrong size
        formulas.reset_dimensions()
        for line, row, written in zip(range(1, _LAST_ROW + 1), values, formulas, strict=False):
            first = next((cell for cell in row if cell.value is not None), None)
            if first is not None and first.font.strike:
                self._struck.setdefault(sheet, set()).add(line)
            yield line, list(map(_text, row, written))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl lacks
                yield
        except InputError:
            raise
        except Exception:  # a damaged workbook can raise nearly anything in openpyxl
            raise InputError(
                f"{self._path} is not an .xlsx workbook, or is damaged or has a password. "
                "Save it again as .xlsx or CSV."
            ) from None


def _text(cell: Any, written: Any) -> str:
    """A formula that was never worked out shows as itself, so that it is not taken for a blank."""
    value = written.value if cell.value is None and cell.data_type == "n" else cell.value
    return "" if value is None else str(value)
