"""Tickets, last part: printed value against difficulty."""

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import stated
from sfsim.report.charts import scatter
from sfsim.report.page import Block, Bullets, Chart, Note, Table
from sfsim.report.units import CHANGE, COUNT, NUMBER
from sfsim.stats.labels import TICKET_NAME
from sfsim.stats.pricing import OVERPAID, PRACTICAL_POINTS, TICKET_PRICES, UNDERPAID
from sfsim.text.wording import listed

_ON_CHART, _IN_TEXT = 3, 6  # tickets named on each side
_DIFFICULTY = ("difficulty", "low", "high")
_REJECTED = (
    "These are leads in score, not new printed values. A seat that rejects a ticket escapes its "
    "cost, so one that is seldom kept is at least this difficult, and may need many more points "
    "before anyone keeps it. sfsim tune tickets searches for new values."
)


def prices(study: Study) -> list[Block]:
    run, frame = study.lead, study.once(TICKET_PRICES)
    rows = frame.with_columns(name=TICKET_NAME)
    sides = {pays: rows.filter(pays=pays).to_dicts() for pays in (OVERPAID, UNDERPAID)}
    title = stated(run, "Prices", "No ticket is surely mispriced")
    for worst in rows.filter("flagged").head(1).to_dicts():
        title = (
            f"{rows['flagged'].sum()} of {len(rows)} tickets are mispriced, and {worst['name']} "
            f"most: it pays {NUMBER(abs(worst['lead']))} points {worst['pays']}"
        )
    is_named = pl.col("flagged") & (pl.int_range(pl.len()).over("pays") < _ON_CHART)
    drawing = scatter(
        rows.with_columns(name=pl.when(is_named).then("name"), fair=pl.col("points")),
        "points",
        "difficulty",
        name="name",
        trend="fair",
        above_is_good=False,
        unit=NUMBER,
        x_unit=COUNT,
        axis="Difficulty, in points",
        x_axis="Printed value",
    )
    caption = (
        "A ticket's difficulty is its printed value less the lead in score that being dealt it "
        "brings, with its 95% interval. Below the line it brings more than it costs. It is "
        f"mispriced if it is surely off the line, and by over {PRACTICAL_POINTS} point."
    )
    lists = [
        f"Paying {pays}: "
        + listed(f"{row['name']} by {NUMBER(abs(row['lead']))}" for row in found[:_IN_TEXT])
        + ("." if len(found) <= _IN_TEXT else f", with {len(found) - _IN_TEXT} more in the table.")
        for pays, found in sides.items()
        if found
    ]
    table = Table(
        "prices",
        "Printed value and difficulty",
        frame,
        shown=("from", "to", "points", "needs", *_DIFFICULTY, "lead", "pays"),
        units={"lead": CHANGE, **dict.fromkeys(_DIFFICULTY, NUMBER)},
        headings={"needs": "Shortest path" if run.edition.lanes else "Cards"},
    )
    chart = Chart("prices", title, drawing, caption)
    return [chart, *[Bullets(lists)] * bool(lists), table, Note(_REJECTED)]
