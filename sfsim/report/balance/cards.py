"""The Card Game's own sections: Big Cities and train robbery."""

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    EFFECT_AXIS,
    TOO_FEW,
    Chapter,
    Headline,
    findings_table,
    left_out,
    missing_table,
    source,
    stated,
)
from sfsim.report.charts import curves, dots
from sfsim.report.page import Block, Chart, Note
from sfsim.report.units import COUNT, NUMBER, POINTS, PRECISE, WHOLE_PERCENT
from sfsim.stats.cities import CITIES, has_cities
from sfsim.stats.effects import Effect
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.stats.findings import points_at_most
from sfsim.stats.robberies import MOST_TIMES, ROBBERIES, ROBBERY_RATES, has_robbery

_CITY_TABLES = ("cities", "tickets")


def cities(study: Study) -> Chapter | None:
    run = study.lead
    if not has_cities(run):
        return None
    for table in _CITY_TABLES:
        if table not in run.tables:
            return left_out("Big Cities", missing_table(table))
    findings = study.once(CITIES)
    frame = findings.frame.with_columns(name=pl.format("{} ({})", "city", "bonus"))
    title, headlines = _city_headline(study, frame)
    held = frame.sort("held_by_winner", descending=True, maintain_order=True)
    top = held.row(0, named=True)
    finding = f"{WHOLE_PERCENT(top['held_by_winner'])} of winners hold the bonus of {top['city']}"
    blocks: list[Block] = [
        Chart(
            "cities",
            title,
            dots(
                frame,
                "name",
                "effect",
                low="effect_low",
                high="effect_high",
                unit=POINTS,
                reference=0,
                axis=EFFECT_AXIS,
            ),
            "The win share of a seat dealt an opening ticket that names the city, less that of a "
            "seat dealt none, with 95% intervals. It holds the worth of those tickets as well as "
            f"of the bonus, which is in brackets. {source(run)}",
        ),
        Chart(
            "city-winners",
            stated(run, "Winners' bonuses", finding),
            dots(
                held,
                "name",
                "held_by_winner",
                low="held_by_winner_low",
                high="held_by_winner_high",
                axis="Wins in which the winner holds the bonus",
                flagged=None,
            ),
            "With 95% intervals. Descriptive only: completed tickets bring both bonuses and wins.",
        ),
        findings_table("cities", "Big Cities", findings),
    ]
    return Chapter("Big Cities", blocks, headlines)


def _city_headline(study: Study, frame: pl.DataFrame) -> tuple[str, list[Headline]]:
    tested = frame.drop_nulls("p_holm")
    if tested.is_empty():
        return f"Big Cities: {TOO_FEW}", []
    best, worst = (tested.row(at, named=True) for at in (0, -1))
    if tested["flagged"].any():
        title = f"Tickets to {best['city']} are worth most, and those to {worst['city']} least"
        sentence = (
            f"The best Big City to be dealt is {best['city']}: an opening ticket that names it "
            f"changes a seat's win share by {POINTS.estimate(best, 'effect')} percentage points. "
            f"For {worst['city']} the change is {POINTS.estimate(worst, 'effect')}."
        )
    else:
        bound = points_at_most(max(map(abs, (*tested["effect_low"], *tested["effect_high"]))))
        title = f"No Big City changes a win share by more than {bound} percentage points"
        sentence = f"{title}."

    def measure(other: Study) -> Effect | None:
        if not set(_CITY_TABLES) <= set(other.lead.tables):
            return None
        rows = other.once(CITIES).frame.filter(city=best["city"])
        rows = rows.with_columns(low="effect_low", high="effect_high", units="dealt")
        return Effect.of(rows, "effect")

    change = "matters little" if not best["flagged"] else "helps" if best["effect"] > 0 else "hurts"
    claim = f"An opening ticket to {best['city']} {change}"
    return title, [Headline(sentence, claim, measure, rank=3)]


def robbery(study: Study) -> Chapter | None:
    run = study.lead
    if not has_robbery(run):
        return None
    if "robberies" not in run.tables:
        return left_out("Robbery", missing_table("robberies"))
    findings, (rate, *losses) = study.once(ROBBERIES), study.once(ROBBERY_RATES).to_dicts()
    sentence = f"A game of {run.players} players has {NUMBER.estimate(rate, 'estimate')} robberies"
    for lost in losses:
        sentence += f", and each costs its victim {PRECISE.estimate(lost, 'estimate')} cards"
    common = findings.frame.filter(pl.col("seats") >= FEWEST_UNITS)
    roles = {"robber": "Times that it robbed", "victim": "Times that it was robbed"}
    lines = curves(
        common.with_columns(pl.col("role").replace(roles)),
        "times",
        "win_share",
        series="role",
        x_unit=COUNT,
        axis="A seat's win share",
        x_axis=f"Times in a game ({MOST_TIMES} includes more)",
        reference=1 / run.players,
    )
    finding = f"A game has {NUMBER(rate['estimate'])} robberies on average"
    blocks: list[Block] = [
        Chart(
            "robbery",
            stated(run, "Robbery", finding),
            lines,
            "Win share by robberies made and suffered, with 95% bands. Descriptive only. "
            + source(run),
        ),
        findings_table("robbery", "Robbers and victims", findings),
        Note(findings.notes[-1]),
    ]
    return Chapter("Robbery", blocks, [Headline(f"{sentence}.", finding, None, rank=4)])
