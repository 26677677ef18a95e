"""Strategies: bots head to head, and where winners' points come from."""

import polars as pl

from sfsim.lab.balance.study import Study, has_enough_games
from sfsim.report.balance.chapter import (
    TOO_FEW,
    Chapter,
    Headline,
    findings_table,
    source,
    stated,
)
from sfsim.report.charts import dots, matrix, stacked_bars
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import CHANGE, NUMBER, PERCENT, WHOLE_PERCENT
from sfsim.stats.points import POINT_SOURCES
from sfsim.stats.tournament import STANDINGS

_TITLE = "Strategies"
_LEAD = ("lead", "lead_low", "lead_high")


def strategies(study: Study) -> Chapter:
    ladder, points = _ladder(study), _points(study)
    return Chapter(_TITLE, [*ladder.blocks, *points.blocks], [*ladder.headlines, *points.headlines])


def _ladder(study: Study) -> Chapter:
    if not study.matches:
        reason = (
            "The head-to-head matrix is left out: no run sets different bots against each other. "
            "sfsim balance and sfsim tournament play such runs."
        )
        return Chapter(_TITLE, [Note(reason)])
    found = study.results.of(STANDINGS, *study.matches)
    meetings, best = found.head_to_head.frame, found.bots.frame["bot"][0]
    closest = meetings.filter(bot=best).sort("ahead").row(0, named=True)
    against = f"{WHOLE_PERCENT(closest['ahead'])} of the time"
    title, headlines = f"Head to head: {TOO_FEW}", []
    if all(map(has_enough_games, study.matches)):
        title = f"The top-rated bot, {best}, is ahead of {closest['opponent']} {against}"
        if closest["low"] > 0.5:
            title = f"The {best} bot beats all its rivals, and the closest {against}"
        sentence = (
            f"The top-rated bot is {best}. With {study.matches[0].players} players it finishes "
            f"ahead of its closest rival, {closest['opponent']}, in "
            f"{PERCENT.estimate(closest, 'ahead')} of their meetings."
        )
        headlines.append(Headline(sentence, title, None, rank=6))
    caption = "How often the bot of each row finishes ahead of the bot of each column."
    if not all(run.lineup.is_even for run in study.matches):
        caption += " The line-up is pinned, so this is descriptive only."
    blocks: list[Block] = [
        Chart(
            "head-to-head",
            title,
            matrix(meetings, "bot", "opponent", "ahead", middle=0.5),
            f"{caption} {source(*study.matches)}",
        ),
        findings_table("bots", "Ratings, in Elo points behind the best bot", found.bots),
        findings_table("head-to-head", "Head to head", found.head_to_head),
    ]
    return Chapter(_TITLE, blocks, headlines)


def _points(study: Study) -> Chapter:
    run, sources = study.lead, study.once(POINT_SOURCES)
    if sources.is_empty():
        return Chapter(_TITLE, [Note("Where points come from is left out: nobody scored.")])
    named = sources.with_columns(name=pl.col("source").str.to_titlecase())
    bars = named.rename({"winner": "Winner", "others": "Others"}).unpivot(
        ["Winner", "Others"], index="name"
    )
    largest, edge = (sources.sort(column).row(-1, named=True) for column in ("winner", "lead"))
    edge_title = f"Winners pull ahead most through {edge['source']}"
    blocks: list[Block] = [
        Chart(
            "points",
            stated(run, "Points", f"Winners score most from {largest['source']}"),
            stacked_bars(bars, "variable", "name", "value", axis="Mean points"),
            f"Mean points by source. Tickets are net of failures. {source(run)}",
        ),
        Chart(
            "winning-edge",
            stated(run, "The winner's lead", edge_title),
            dots(
                named,
                "name",
                "lead",
                low="lead_low",
                high="lead_high",
                unit=CHANGE,
                reference=0,
                axis="Points",
            ),
            "The winner's points less the others' mean, with 95% intervals. Descriptive only.",
        ),
        Table(
            "points",
            "Points by source, and the games that each decides",
            sources,
            ("decided",),
            ("source", "winner", "others", *_LEAD, "decided"),
        ),
    ]
    sentence = (
        f"{edge_title}, from which they score {NUMBER.estimate(edge, 'lead')} points more than the "
        "other players."
    )
    return Chapter(_TITLE, blocks, [Headline(sentence, edge_title, None, rank=7)])
