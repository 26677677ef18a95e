"""Cells that stand for the one above."""

from itertools import pairwise

from sfsim.tables.findings import Findings, on_lines
from sfsim.tables.row import Row
from sfsim.text.names import fold

_MARKS = ("〃", '"', "''", "”", "„", '-"-', "ditto", "dito", "idem")
_FEWEST_BLANKS = 3  # fewer are more likely forgotten than a way of grouping the rows


def fill_dittos(rows: list[Row], findings: Findings) -> None:
    """Fill in ditto marks, and a first place that is written only at the head of its group."""
    is_grouped = sum(not row["from"] and bool(row["to"]) for row in rows) >= _FEWEST_BLANKS
    filled = []
    for above, row in pairwise(rows):
        for role, cell in row.values.items():
            if fold(cell) in _MARKS or (is_grouped and role == "from" and not cell and row["to"]):
                row.values[role] = above[role]
                filled.append(row.line)
    if filled:
        findings.notices.append(
            f"{rows[0].source}, {on_lines(filled)}: took a ditto mark or a blank first place for "
            "the cell above."
        )
