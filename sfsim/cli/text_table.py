"""Fitting a table to a terminal. A number is never cut, and no column is left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

_GAP = 2
_NARROWEST_PROSE = 14
_UNLIMITED = 100_000


@dataclass(frozen=True)
class TextColumn:
    heading: str
    cells: Sequence[str]
    is_numeric: bool

    @property
    def widest(self) -> int:
        return max(map(cell_len, [self.heading, *self.cells]))

    @property
    def snug(self) -> int:
        """With only the heading wrapped."""
        return max(map(cell_len, [*self.heading.split(), *self.cells]), default=0)

    @property
    def narrowest(self) -> int:
        """With text wrapped too, between words."""
        if self.is_numeric:
            return self.snug
        words = [word for text in [self.heading, *self.cells] for word in text.split()]
        return min(self.snug, max([_NARROWEST_PROSE, *map(cell_len, words)]))


def render_table(columns: Sequence[TextColumn], width: int | None) -> str:
    """Wrap headings, then text; failing that, show the columns in blocks, one under another."""
    room = width or _UNLIMITED
    if _span([column.narrowest for column in columns]) <= room:
        return _render(columns, room)
    labels = _count_labels(columns)
    blocks = [list(columns[: labels + 1])]
    for column in columns[labels + 1 :]:
        if _span([c.snug for c in [*blocks[-1], column]]) > room:
            blocks.append(list(columns[:labels]))
        blocks[-1].append(column)
    return "\n\n".join(_render(block, room) for block in blocks)


def _count_labels(columns: Sequence[TextColumn]) -> int:
    """How many leading columns name a row, such as a seat and a location."""
    count = 1
    while count < len(columns) and not columns[count].is_numeric:
        count += 1
    return count


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _fit(columns: Sequence[TextColumn], room: int) -> list[int]:
    widths = [column.widest for column in columns]
    for floors in ([c.snug for c in columns], [c.narrowest for c in columns]):
        while _span(widths) > room and widths != floors:
            widths[max(range(len(widths)), key=lambda at: widths[at] - floors[at])] -= 1
    return widths


def _render(columns: Sequence[TextColumn], room: int) -> str:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, width in zip(columns, _fit(columns, room), strict=True):
        table.add_column(
            Text(column.heading),
            justify="right" if column.is_numeric else "left",
            width=width,
            overflow="fold",
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, row))
    console = Console(width=_UNLIMITED)
    with console.capture() as captured:
        console.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
