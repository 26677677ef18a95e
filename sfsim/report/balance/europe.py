"""Tunnels and stations, where the rules have them."""

import polars as pl

from sfsim.lab.balance.study import Study, has_enough_games
from sfsim.report.balance.chapter import (
    Chapter,
    Headline,
    findings_table,
    left_out,
    missing_table,
    source,
    stated,
)
from sfsim.report.charts import dots
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import CHANGE, NUMBER, PERCENT, PRECISE, WHOLE_PERCENT
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.stats.labels import ENDS_NAME
from sfsim.stats.metrics import HEALTH_BY_NAME
from sfsim.stats.stations import STATION_RATES, STATION_WORTH, STATIONS
from sfsim.stats.tunnels import TUNNEL_RATES, TUNNELS
from sfsim.text.wording import counted

_PLACES_SHOWN = 12


def tunnels(study: Study) -> Chapter | None:
    run = study.lead
    if not run.edition.tunnels:
        return None
    if "tunnels" not in run.tables:
        return left_out("Tunnels", missing_table("tunnels"))
    findings, rates = study.once(TUNNELS), study.once(TUNNEL_RATES).row(0, named=True)
    if rates["attempts"] < FEWEST_UNITS:
        return left_out("Tunnels", f"they were tried only {counted(rates['attempts'], 'time')}")
    sentence = f"Of the attempts at a tunnel, {PERCENT.estimate(rates, 'failure_rate')} fail."
    if rates["extra"] is not None:
        sentence += f" One that gets through costs {PRECISE.estimate(rates, 'extra')} cards more."
    for other in study.witnesses:
        if other.lead.lineup != run.lineup and TUNNEL_RATES.suits(other.lead):
            theirs = other.once(TUNNEL_RATES).row(0, named=True)["failure_rate"]
            sentence += f" Under {other.lead.lineup.names[0]}, {PERCENT(theirs)} fail."
    common = findings.frame.filter(pl.col("attempts") >= FEWEST_UNITS)
    common = common.with_columns(name=pl.format("{} ({})", ENDS_NAME, "colour"))
    blocks: list[Block] = [sentence, findings_table("tunnels", "Tunnels", findings)]
    if len(common):
        chart = Chart(
            "tunnels",
            stated(run, "Tunnels", f"{WHOLE_PERCENT(rates['failure_rate'])} of attempts fail"),
            dots(
                common.sort("failure_rate", "lane", descending=[True, False]),
                "name",
                "failure_rate",
                axis="Attempts that fail",
                reference=rates["failure_rate"],
            ),
            f"With 95% intervals. The line is for all tunnels together. {source(run)}",
        )
        blocks.insert(1, chart)
    headline = Headline(sentence, "Tunnels", None, rank=5)
    return Chapter("Tunnels", [*blocks, Note(findings.notes[-1])], [headline])


def stations(study: Study) -> Chapter | None:
    run = study.lead
    if not run.edition.rules.get("stations"):
        return None
    blocks, headlines = _worth(study)
    if "stations" not in run.tables:
        return Chapter("Stations", [*blocks, Note(f"Left out: {missing_table('stations')}.")])
    findings, rates = study.once(STATIONS), study.once(STATION_RATES).row(0, named=True)
    if rates["saved"] is None:
        return Chapter("Stations", [*blocks, "Nobody built a station."], headlines)
    top = findings.frame.row(0, named=True)
    blocks += [
        f"A player builds {PRECISE.estimate(rates, 'built')} stations a game. Taking one off the "
        f"final board would cost its owner {NUMBER.estimate(rates, 'saved')} ticket points. That "
        "is descriptive only: without it, the player would have gone another way.",
        Chart(
            "stations",
            stated(run, "Where stations go", f"{top['name']} gets a station most often"),
            dots(
                findings.frame.head(_PLACES_SHOWN),
                "name",
                "build_rate",
                axis="Games with a station there",
            ),
            f"The commonest places, with 95% intervals. {source(run)}",
        ),
        findings_table("stations", "Stations", findings),
    ]
    return Chapter("Stations", blocks, headlines)


def _worth(study: Study) -> tuple[list[Block], list[Headline]]:
    run, control = study.lead, study.without_stations
    if control is None:
        reason = (
            "What stations are worth is left out: that takes the same games with --set stations=0. "
            "sfsim balance plays them."
        )
        return [Note(reason)], []
    frame = study.results.of(STATION_WORTH, run, control)
    score, failed = (frame.filter(metric=m).row(0, named=True) for m in ("score", "tickets_failed"))
    sentence = (
        f"Being able to build stations is worth {CHANGE.estimate(score, 'difference')} points to a "
        f"player, after all that they cost. A player fails {PRECISE(failed['with'])} tickets a "
        f"game with them, and {PRECISE(failed['without'])} without."
    )
    labels = {name: metric.label.capitalize() for name, metric in HEALTH_BY_NAME.items()}
    labels["score"] = "Score, less a full unbuilt set"
    table = Table(
        "station-worth",
        "A player's game with and without stations",
        frame.with_columns(measure=pl.col("metric").replace(labels)),
        shown=("measure", "without", "with", "difference", "low", "high"),
    )
    method = Note(
        "The deals are played again with no stations for anyone. The score leaves out the points "
        "for a full set of unbuilt stations, so it shows what building gains. "
        + source(run, control)
    )
    if not has_enough_games(run):
        return [table, method], []
    return [sentence, table, method], [Headline(sentence, "Stations", None, rank=3)]
