"""Souvenirs: compensation, places, and what they contribute to winning."""

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import SHARES, Chapter, Headline, left_out, source, stated
from sfsim.report.balance.compensation import TITLE, compensating
from sfsim.report.balance.places import places
from sfsim.report.balance.placing import for_tickets
from sfsim.report.charts import curves
from sfsim.report.page import Block, Chart, Table
from sfsim.report.units import COUNT, NUMBER, PERCENT, WHOLE_PERCENT
from sfsim.stats.points import POINT_SOURCES, WINS_BY_SOUVENIRS


def souvenirs(study: Study) -> Chapter:
    if not study.edition.has_souvenirs:
        return left_out(TITLE, f"{study.edition.name} has no souvenirs")
    parts = (
        [compensating(study), places(study), for_tickets(study)]
        if study.edition.spare_stacks
        else []
    )
    parts.append(_contribution(study))
    blocks = [block for part in parts for block in part.blocks]
    return Chapter(TITLE, blocks, [headline for part in parts for headline in part.headlines])


def _contribution(study: Study) -> Chapter:
    run, scored = study.lead, study.once(POINT_SOURCES).filter(source="souvenirs")
    by_count = study.once(WINS_BY_SOUVENIRS)
    title, headlines = "Souvenirs scored no points", []
    for row in scored.to_dicts():
        title = f"Souvenirs decide {WHOLE_PERCENT(row['decided'])} of games"
        sentence = (
            f"Souvenirs decide {PERCENT.estimate(row, 'decided')} of games: without their points, "
            f"the winner would have been behind. Winners score {NUMBER.estimate(row, 'lead')} "
            "points more from them than the others do."
        )
        headlines.append(Headline(sentence, title, None, rank=8))
    chart = curves(
        by_count,
        "souvenirs",
        "win_share",
        x_unit=COUNT,
        axis="Win share",
        x_axis="Souvenirs collected",
        reference=1 / run.players,
    )
    caption = (
        "A game is decided by souvenirs if its winner would be behind without them. The curve is "
        f"descriptive only: a large network also collects more. {source(run)}"
    )
    columns = ("souvenirs", "seats", *SHARES)
    blocks: list[Block] = [
        Chart("souvenirs", stated(run, "What souvenirs contribute", title), chart, caption),
        Table("souvenirs", "Win share by souvenirs collected", by_count, SHARES, columns),
    ]
    return Chapter(TITLE, blocks, headlines)
