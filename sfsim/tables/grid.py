"""A file as rows of cells, before any meaning is given to them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from sfsim.errors import InputError
from sfsim.tables import limits
from sfsim.tables.cells import number, tidy

RawLines = Iterator[tuple[int, list[str]]]

# Among separators that split as many rows, the earlier is less likely to be part of a name.
_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 200
_SENTENCE = re.compile(
    r"(?:[-*•] |\d+[.)] )?(.{1,200}?) (?:[-–—→↔]|<?-+>|to) "
    r"(.{1,200}?)[\s:;=(,–-]+(\d+)\b[ ,)]*([^)]*)\)?"
)


@dataclass(frozen=True)
class Line:
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def collect_rows(raw: Iterable[tuple[int, list[str]]], source: str) -> list[Line]:
    """The rows that hold anything, tidied."""
    rows: list[Line] = []
    for line, cells in raw:
        if any(cells[limits.MAX_TABLE_COLUMNS :]):
            raise InputError(
                f"{source}, line {line}: past the limit of {limits.MAX_TABLE_COLUMNS} columns. "
                "Give each lane, ticket or location a row of its own."
            )
        if "".join(cells).strip():
            rows.append(Line(line, tuple(map(tidy, cells[: limits.MAX_TABLE_COLUMNS]))))
        if len(rows) > limits.MAX_TABLE_ROWS:
            raise InputError(
                f"{source} is past the limit of {limits.MAX_TABLE_ROWS:,} rows. "
                "Check that it is the right file, and remove what is not on the board."
            )
    return [row for row in rows if row.filled]


def split_text(text: str, source: str, narrowest: int) -> list[Line]:
    """Split by whichever separator gives the most rows of at least `narrowest` cells."""
    lines = (line for line in io.StringIO(text) if line.strip(f' \n"{_SEPARATORS}'))
    sample = "".join(line[:2000].rstrip("\n") + "\n" for line in islice(lines, _SAMPLE_LINES))
    splitters: list[Callable[[str], RawLines]] = [partial(_separated, s) for s in _SEPARATORS]
    splitters += [_aligned, _sentences, partial(_separated, " ")] if narrowest > 2 else []

    def fit(splitter: Callable[[str], RawLines]) -> int:
        return sum(sum(map(bool, cells)) >= narrowest for _, cells in splitter(sample))

    try:
        fits = [fit(splitter) for splitter in splitters]
        # Spaces split titles and names too, so they count only where no real separator does.
        real = max(fits[: len(_SEPARATORS)])
        good = real if real >= max(fits) / 3 else max(fits) * 0.7
        best = next(split for split, count in zip(splitters, fits, strict=True) if count >= good)
        chosen = best if max(fits) else partial(_separated, _commonest(sample))
        return collect_rows(_checked_for_quotes(chosen(text), source), source)
    except csv.Error as error:
        raise InputError(f"Cannot read {source} as a table: {error}. Save it as CSV.") from None


def _commonest(sample: str) -> str:
    return max(",\t;|", key=sample.count)


def _separated(separator: str, text: str) -> RawLines:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _aligned(text: str) -> RawLines:
    for line, written in enumerate(io.StringIO(text), 1):
        yield line, re.split(r"\s{2,}", written.strip())


def _sentences(text: str) -> RawLines:
    """Lines such as `Alder Quay - Birch Hill: 2 red`."""
    for line, written in enumerate(io.StringIO(text), 1):
        found = _SENTENCE.fullmatch(written.strip())
        yield line, list(found.groups()) if found else [written]


def _checked_for_quotes(raw: RawLines, source: str) -> RawLines:
    """A quote that is never closed swallows the rows below it."""
    for line, cells in raw:
        for below in (part for cell in cells for part in cell.split("\n")[1:]):
            fields = re.split(f"[{_SEPARATORS}]", below)
            if len(fields) > 2 and any(number(field) is not None for field in fields):
                raise InputError(f"{source}, line {line}: a quote is not closed. Close or drop it.")
        yield line, cells
