"""A result as a notebook shows it. It is HTML without scripts, in which all text is escaped."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsim.report.page import Chart, Table
from sfsim.report.pictures import draw_chart
from sfsim.report.writing import fill_template

Drawn = tuple[str, bytes]  # a title, and an SVG


@dataclass(frozen=True)
class View:
    table: Table
    charts: Sequence[Chart] = ()
    shown: Sequence[str] | None = None  # the charts above the table, if not only the first
    pictures: Sequence[Drawn] = ()

    def html(self, summary: str) -> str:
        charts = [c for at, c in enumerate(self.charts) if c.name in (self.shown or ()) or not at]
        pictures = [(chart.title, draw_chart(chart, "svg")) for chart in charts]
        others = [chart.name for chart in self.charts if chart not in charts]
        drawn = tuple(text.rstrip(".") for c in charts for text in (c.title, c.caption) if text)
        lines = [n for n in summary.split("\n") if n.strip() and not n.rstrip(".").endswith(drawn)]
        return notebook_html(lines, [*self.pictures, *pictures], self.table, others)


def notebook_html(
    lines: Sequence[str] = (),
    pictures: Sequence[Drawn] = (),
    table: Table | None = None,
    other_figures: Sequence[str] = (),
) -> str:
    values = {"lines": lines, "pictures": pictures, "table": table, "others": other_figures}
    return fill_template("notebook.html", **values).decode()
