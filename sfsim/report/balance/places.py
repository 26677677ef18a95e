"""Souvenirs, second part: where a spare stack should go."""

import polars as pl

from sfsim.lab.balance.study import PLACEMENT, Study
from sfsim.report.balance.chapter import (
    EFFECT_AXIS,
    SHARES,
    Chapter,
    Headline,
    figure,
    nothing_found,
    source,
    stated,
)
from sfsim.report.balance.compensation import TITLE
from sfsim.report.charts import curves, dots
from sfsim.report.charts.board import place_map
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import COUNT, POINTS, WHOLE_PERCENT
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect, with_effect_interval
from sfsim.stats.estimates import FEWEST_UNITS
from sfsim.stats.headlines import has_placements
from sfsim.stats.places import best_places, place_worth
from sfsim.stats.souvenirs import placer_win_shares

_EFFECT = ("effect", "effect_low", "effect_high")
_IN_POINTS = dict.fromkeys(_EFFECT, POINTS)
_MOST_ROWS = 30


def places(study: Study) -> Chapter:
    if (run := _by_chance(study)) is None:
        return Chapter(TITLE, _favourites(study.lead) if has_placements(study.lead) else [])
    worth = with_effect_interval(study.once(place_worth, run), "win_share")
    best, worst = (worth.row(at, named=True) for at in (0, -1))
    if worth["flagged"].any():
        title = f"A stack is worth most at {best['place']} and least at {worst['place']}"
        sentence = (
            f"The best place for a spare stack is {best['place']}: when chance puts it there, its "
            f"placer's win share is {figure(best, 'effect', POINTS)} percentage points against "
            f"the average place. At {worst['place']} it is {figure(worst, 'effect', POINTS)}."
        )
    else:
        title = f"Between the places for a spare stack: {nothing_found(worth, 'win_share')}"
        sentence = f"{title}."
    blocks: list[Block] = [
        Chart(
            "places",
            title,
            place_map(run.edition, dict(worth["location", "effect"].rows()), POINTS, EFFECT_AXIS),
            "The placer's win share with a stack there, against the average place. Chance placed "
            f"the stacks, so this is causal. Diamonds have a stack already. {source(run)}",
        ),
        Table(
            "places",
            "What each place is worth to the placer",
            worth,
            SHARES,
            ("place", "placed", "win_share", *_EFFECT, "flagged"),
            _IN_POINTS,
        ),
    ]
    if "tickets" in run.tables and run.edition.rules["opening_tickets"]:
        blocks += [*_by_distance(run), *_by_ticket(run)]

    def measure(other: Study) -> Effect | None:
        found = _by_chance(other)
        rows = other.once(place_worth, found).filter(place=best["place"]) if found else worth[:0]
        return Effect.of(rows, "win_share")

    claim = f"A stack at {best['place']} is {'above' if best['flagged'] else 'near'} average"
    return Chapter(TITLE, blocks, [Headline(sentence, claim, measure, rank=3)])


def _by_chance(study: Study) -> StoredRun | None:
    run = study.control(study.lead, "random")
    return run if run and has_placements(run) else None


def _favourites(run: StoredRun) -> list[Block]:
    chosen = place_worth(run).sort("placed", descending=True, maintain_order=True)
    top = chosen.row(0, named=True)
    finding = f"Bots put a stack at {top['place']} in {WHOLE_PERCENT(top['placed_rate'])} of games"
    rates = dict(chosen["location", "placed_rate"].rows())
    return [
        Chart(
            "places",
            stated(run, "Where stacks go", finding),
            place_map(run.edition, rates, WHOLE_PERCENT, "Games with a spare stack there"),
            f"Where the spare stacks went. Diamonds have a stack already. {source(run)}",
        ),
        Table(
            "places",
            "Where stacks went, and how their placers fared",
            chosen.drop("effect", "p_holm", "flagged"),
            ("placed_rate", *SHARES),
            ("place", "placed", "placed_rate", *SHARES),
        ),
        Note(
            "Descriptive only: bots chose these places to suit their tickets. For what a place is "
            f"worth, add a run with --set {PLACEMENT}=random."
        ),
    ]


def _by_distance(run: StoredRun) -> list[Block]:
    judged = with_effect_interval(placer_win_shares(run, "distance"), "win_share")
    shown = judged.filter(pl.col("units") >= max(FEWEST_UNITS, run.games / 200))
    if shown.is_empty():
        return []
    title = f"By distance from the placer's tickets: {nothing_found(shown, 'win_share')}"
    if shown["flagged"].any():
        best = shown.sort("effect_low").row(-1, named=True)
        where = f"{best['distance']} spaces from" if best["distance"] else "on an end of"
        title = f"A stack does most good {where} the placer's own tickets"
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
    columns = ("seat", "distance", "placed", *_EFFECT, "flagged")
    return [
        Chart("distance", title, lines, caption),
        Table("distance", "By distance from the tickets", judged, SHARES, columns, _IN_POINTS),
    ]


def _by_ticket(run: StoredRun) -> list[Block]:
    best = with_effect_interval(best_places(run), "win_share")
    if best.is_empty():
        return []
    title = f"The best place for each ticket: {nothing_found(best, 'win_share')}"
    if best["flagged"].any():
        title = (
            f"For {best['is_end'].sum()} of {len(best)} tickets, the best place is one of the "
            "ticket's own ends"
        )
    drawn = best.head(_MOST_ROWS).with_columns(name=pl.format("{} – {}: {}", "from", "to", "place"))
    return [
        Chart(
            "best-places",
            title,
            dots(
                drawn,
                "name",
                "effect",
                low="effect_low",
                high="effect_high",
                unit=POINTS,
                reference=0,
                axis=EFFECT_AXIS,
            ),
            "A kept ticket, its best place, and what a stack there adds to the placer's win share. "
            "Half of the games picked the place and the other half measured it.",
        ),
        Table(
            "best-places",
            "The best place for each opening ticket",
            best,
            SHARES,
            ("from", "to", "place", "placed", *_EFFECT, "flagged"),
            _IN_POINTS,
        ),
    ]
