"""Souvenirs, second part: what each place is worth to a placer."""

from sfsim.lab.balance.study import PLACEMENT, Study
from sfsim.report.balance.chapter import (
    EFFECT_AXIS,
    SHARES,
    Chapter,
    Headline,
    nothing_found,
    source,
    stated,
)
from sfsim.report.balance.compensation import TITLE
from sfsim.report.charts.board import place_map
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import POINTS, WHOLE_PERCENT
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect
from sfsim.stats.places import PLACE_WORTH
from sfsim.stats.souvenirs import has_placements

EFFECT = ("effect", "effect_low", "effect_high")
IN_POINTS = dict.fromkeys(EFFECT, POINTS)


def places(study: Study) -> Chapter:
    if (run := by_chance(study)) is None:
        return Chapter(TITLE, _favourites(study) if has_placements(study.lead) else [])
    worth = study.once(PLACE_WORTH, run)
    best, worst = (worth.row(at, named=True) for at in (0, -1))
    title = f"Places for a spare stack: {nothing_found(worth, 'win_share', 'the average')}"
    sentence, rank = f"{title}.", 9
    if worth["flagged"].any():
        title, rank = f"A stack is worth most at {best['place']} and least at {worst['place']}", 3
        sentence = (
            f"Whatever the tickets, the best place for a spare stack is {best['place']}: its "
            f"placer's win share is {POINTS.estimate(best, 'effect')} percentage points against "
            f"the average place. At {worst['place']} it is {POINTS.estimate(worst, 'effect')}."
        )
    effects = dict(worth["location", "effect"].rows())
    reach = max(best["effect_high"], -worst["effect_low"])
    blocks: list[Block] = [
        Chart(
            "places",
            title,
            place_map(run.edition, effects, POINTS, EFFECT_AXIS, reach),
            "The placer's win share with a stack there, against the average place. Chance placed "
            f"the stacks, so this is causal. Diamonds have a stack already. {source(run)}",
        ),
        Table(
            "places",
            "What each place is worth to the placer",
            worth,
            SHARES,
            ("place", "placed", "win_share", *EFFECT, "flagged"),
            IN_POINTS,
        ),
    ]
    telling = best if best["flagged"] or not worst["flagged"] else worst
    side = "near" if not telling["flagged"] else "above" if telling is best else "below"

    def measure(other: Study) -> Effect | None:
        found = by_chance(other)
        rows = other.once(PLACE_WORTH, found) if found else worth.clear()
        return Effect.of(rows.filter(place=telling["place"]), "win_share")

    claim = f"A stack at {telling['place']} is {side} average"
    return Chapter(TITLE, blocks, [Headline(sentence, claim, measure, rank)])


def by_chance(study: Study) -> StoredRun | None:
    """The lead's line-up with the stacks placed at random."""
    run = study.control(study.lead, "random")
    return run if run and has_placements(run) else None


def _favourites(study: Study) -> list[Block]:
    run = study.lead
    chosen = study.once(PLACE_WORTH).sort("placed", descending=True, maintain_order=True)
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
            chosen.drop(*EFFECT, "p_holm", "flagged"),
            ("placed_rate", *SHARES),
            ("place", "placed", "placed_rate", *SHARES),
        ),
        Note(
            "Descriptive only: bots chose these places to suit their tickets. For what a place is "
            f"worth, add a run with --set {PLACEMENT}=random."
        ),
    ]
