"""A table of the balance report on its own, as `sfsim stats` prints it."""

from sfsim.report.page import Page
from sfsim.stats.findings import Findings

_PERCENTAGE_POINTS = 100


def table_findings(page: Page, table_name: str, chart_name: str) -> Findings | None:
    """With the page's own words on the matching chart. None if the page lacks the table."""
    if (table := page.tables.get(table_name)) is None:
        return None
    scales = {column: getattr(unit, "scale", 1) for column, unit in table.units.items()}
    percent = (*table.percent, *(c for c in scales if scales[c] == _PERCENTAGE_POINTS))
    notes, answer = [f"{table.title}."], []
    if chart := page.charts.get(chart_name):
        answer.append(f"{chart.title}.")
        notes.append(f"As the report draws it: {chart.caption}")
    return Findings(table.frame, percent, (*notes,), (*table.columns,), (*answer,), table.counts)
