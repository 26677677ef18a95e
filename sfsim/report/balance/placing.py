"""Souvenirs, third part: how the worth of a place depends on the placer's tickets."""

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    EFFECT_AXIS,
    SHARES,
    Chapter,
    Headline,
    nothing_found,
)
from sfsim.report.balance.compensation import TITLE
from sfsim.report.balance.places import EFFECT, IN_POINTS, by_chance
from sfsim.report.charts import curves, dots
from sfsim.report.page import Block, Chart, Table
from sfsim.report.units import COUNT, POINTS
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.stats.findings import Row
from sfsim.stats.labels import ENDS_NAME
from sfsim.stats.places import BEST_PLACES
from sfsim.stats.souvenirs import PLACERS_BY_DISTANCE
from sfsim.text.wording import counted

_TICKETS_SHOWN = 12
_RARE = 0.02  # distances in fewer of the games are too noisy to draw


def for_tickets(study: Study) -> Chapter:
    if (run := _experiment(study)) is None:
        return Chapter(TITLE, [])
    judged = study.once(PLACERS_BY_DISTANCE, run)
    shown = judged.filter(pl.col("units") >= max(FEWEST_UNITS, run.games * _RARE))
    if shown.is_empty():
        return Chapter(TITLE, _by_ticket(study, run))
    title = f"Distance from the tickets: {nothing_found(shown, 'win_share', 'any place')}"
    helpful = shown.filter("flagged", pl.col("effect") > 0).sort("effect_low")
    headlines = [_headline(best) for best in helpful.tail(1).to_dicts()]
    lines = curves(
        shown.with_columns(name=pl.format("Seat {}", "seat")),
        "distance",
        "effect",
        low="effect_low",
        high="effect_high",
        series="name",
        unit=POINTS,
        x_unit=COUNT,
        axis=EFFECT_AXIS,
        x_axis="Spaces from the nearest end of a kept ticket",
        reference=0,
    )
    caption = "The placer's win share against any place with the same tickets, with 95% bands."
    effects = judged.drop(SHARES)  # a win share by distance also reflects the tickets behind it
    columns = ("seat", "distance", "placed", *EFFECT, "flagged")
    blocks: list[Block] = [
        Chart("distance", headlines[0].claim if headlines else title, lines, caption),
        Table("distance", "By distance from the tickets", effects, (), columns, IN_POINTS),
    ]
    return Chapter(TITLE, [*blocks, *_by_ticket(study, run)], headlines)


def _experiment(study: Study) -> StoredRun | None:
    run = by_chance(study)
    return run if run and "tickets" in run.tables and run.edition.rules["opening_tickets"] else None


def _headline(best: Row) -> Headline:
    where = f"{counted(best['distance'], 'space')} from" if best["distance"] else "on"
    claim = f"A spare stack does most good {where} an end of the placer's tickets"

    def measure(other: Study) -> Effect | None:
        if (run := _experiment(other)) is None:
            return None
        rows = other.once(PLACERS_BY_DISTANCE, run).filter(
            seat=best["seat"], distance=best["distance"]
        )
        return Effect.of(rows, "win_share")

    sentence = (
        f"{claim}: there it adds {POINTS.estimate(best, 'effect')} percentage points to seat "
        f"{best['seat']}'s win share, against a place picked by chance."
    )
    return Headline(sentence, claim, measure, rank=3)


def _by_ticket(study: Study, run: StoredRun) -> list[Block]:
    best = study.once(BEST_PLACES, run)
    if best.is_empty():
        return []
    # A ticket that is seldom kept has few games, and by luck alone would head the chart.
    tested = best.drop_nulls("p_holm")
    surest = (tested if len(tested) else best).sort("effect_low", "ticket", descending=True)
    title = f"Each ticket's best place: {nothing_found(surest, 'win_share', 'any place')}"
    for top in surest.filter("flagged", pl.col("effect") > 0).head(1).to_dicts():
        title = (
            f"With {top['from']} – {top['to']} kept, a stack at {top['place']} is worth "
            f"{POINTS(top['effect'])} percentage points"
        )
    drawn = surest.head(_TICKETS_SHOWN).with_columns(name=ENDS_NAME, at=pl.format("at {}", "place"))
    return [
        Chart(
            "best-places",
            title,
            dots(
                drawn,
                "name",
                "effect",
                detail="at",
                low="effect_low",
                high="effect_high",
                unit=POINTS,
                reference=0,
                axis=EFFECT_AXIS,
            ),
            "Kept tickets, their best places, and what a stack there adds to the placer's win "
            "share, surest first. Half of the games picked each place and the other half measured "
            "it. A ticket that is seldom kept is left out.",
        ),
        Table(
            "best-places",
            "The best place for each opening ticket",
            best,
            SHARES,
            ("from", "to", "place", "placed", *EFFECT, "flagged"),
            IN_POINTS,
        ),
    ]
