"""Cells that stand for the one above."""

from itertools import pairwise

from sfsim.editions.tables.findings import Findings, lines
from sfsim.editions.tables.record import Record
from sfsim.text.names import fold

_MARKS = ("〃", '"', "''", "”", "„", '-"-', "ditto", "dito", "idem")
_FEWEST_BLANKS = 3  # fewer are more likely forgotten than a way of grouping the rows


def fill_dittos(records: list[Record], findings: Findings) -> None:
    """Fill in ditto marks, and a first place that is written only at the head of its group."""
    is_grouped = sum(not row["from"] and bool(row["to"]) for row in records) >= _FEWEST_BLANKS
    filled = []
    for above, row in pairwise(records):
        for role, cell in row.values.items():
            if fold(cell) in _MARKS or (is_grouped and role == "from" and not cell and row["to"]):
                row.values[role] = above[role]
                filled.append(row.line)
    if filled:
        findings.notices.append(
            f"{records[0].source}, {lines(filled)}: took a ditto mark or a blank first place for "
            "the cell above."
        )
