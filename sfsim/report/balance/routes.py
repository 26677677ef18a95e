"""Routes: how often and how early each lane goes, and the bottlenecks."""

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    Chapter,
    Headline,
    findings_table,
    left_out,
    missing_table,
    nothing_found,
    source,
    stated,
)
from sfsim.report.charts import dots
from sfsim.report.charts.board import lane_map
from sfsim.report.page import Block, Chart, Table
from sfsim.report.units import COUNT, NUMBER, PERCENT, WHOLE_PERCENT
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.stats.labels import ENDS_NAME
from sfsim.stats.routes import BOTTLENECKS, ROUTES

_TITLE = "Routes"
_LINKS_SHOWN = 10


def routes(study: Study) -> Chapter:
    run = study.lead
    if not run.edition.family.has_map:
        return left_out(_TITLE, f"{run.edition.name} has no map")
    if "claims" not in run.tables:
        return left_out(_TITLE, missing_table("claims"))
    findings = study.once(ROUTES)
    lanes = findings.frame.with_columns(name=ENDS_NAME).filter(pl.col("claimed") > 0)
    if lanes.is_empty():
        return left_out(_TITLE, "no lane was ever claimed")
    links = study.once(BOTTLENECKS).with_columns(name=ENDS_NAME)
    title, headline = _headline(links)
    shares = ("closed_early", "low", "high", "closed")
    blocks: list[Block] = [
        _how_often(run, lanes),
        _how_early(run, lanes),
        findings_table("routes", "Lanes", findings),
        Chart(
            "bottlenecks",
            title,
            dots(links.head(_LINKS_SHOWN), "name", "closed_early", axis="Closed by halfway"),
            "The links that most often have no lane left by the middle turn of the game, with 95% "
            "intervals.",
        ),
        Table(
            "bottlenecks",
            "How often each link closes",
            links.drop("name"),
            shares,
            ("from", "to", "lanes", *shares),
            headings={"closed_early": "Closed by halfway", "closed": "Closed by the end"},
        ),
    ]
    return Chapter(_TITLE, blocks, [headline])


def _how_often(run: StoredRun, lanes: pl.DataFrame) -> Chart:
    top = lanes.row(0, named=True)
    finding = (
        f"The busiest lane, {top['name']}, goes in {WHOLE_PERCENT(top['claim_rate'])} of games"
    )
    rates = dict(lanes["lane", "claim_rate"].rows())
    return Chart(
        "routes",
        stated(run, "How often lanes go", finding),
        lane_map(run.edition, rates, PERCENT, "Games in which the lane is claimed"),
        "Darker, thicker lanes are claimed more often, and a white one never. Intervals are in the "
        f"table. {source(run)}",
    )


def _how_early(run: StoredRun, lanes: pl.DataFrame) -> Chart:
    # The mean of a few claims is luck, and would set the title and the ends of the colour scale.
    if len(common := lanes.filter(pl.col("claimed") >= FEWEST_UNITS)):
        lanes = common
    first = lanes.sort("mean_turn_high", "lane", nulls_last=True).row(0, named=True)
    finding = f"{first['name']} goes first, on turn {COUNT(first['mean_turn'])} on average"
    turns = dict(lanes["lane", "mean_turn"].rows())
    return Chart(
        "timing",
        stated(run, "How early lanes go", finding),
        lane_map(run.edition, turns, NUMBER, "Mean turn of the claim", dark_low=True),
        "Darker, thicker lanes go earlier, when they go at all; a white one is too seldom claimed "
        "to say. Turns count over all players.",
    )


def _headline(links: pl.DataFrame) -> tuple[str, Headline]:
    top = links.row(0, named=True)
    if top["flagged"]:
        title = f"{top['name']} is the tightest bottleneck"
        sentence = (
            f"{title}: it has no lane left by halfway in {PERCENT.estimate(top, 'closed_early')} "
            f"of games, against {PERCENT(top['closed_early'] - top['effect'])} for the average "
            "link."
        )
    else:
        title = f"Bottlenecks: {nothing_found(links, 'closed_early', 'the average link')}"
        sentence = f"{title}."

    def measure(other: Study) -> Effect | None:
        if "claims" not in other.lead.tables:
            return None
        return Effect.of(other.once(BOTTLENECKS).filter(link=top["link"]), "closed_early")

    often = "more often than" if top["flagged"] else "about as often as"
    return title, Headline(sentence, f"{top['name']} closes early {often} others", measure, rank=4)
