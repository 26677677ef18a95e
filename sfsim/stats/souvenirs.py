"""Where should a spare stack go? Only chance placement makes that an experiment."""

import polars as pl

from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.distances import (
    by_distance,
    by_possible_distance,
    free_locations,
    ticket_distances,
)
from sfsim.stats.effects import against_the_rest, with_effect_interval
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.findings import Findings, run_notes, verdict_note
from sfsim.stats.labels import location_name, ticket_labels
from sfsim.stats.outcomes import row_unit, with_win_share

_SHARE, _EFFECT = ("win_share", "low", "high"), ("effect", "effect_low", "effect_high")
_KEYS = {
    None: ["seat", "location"],
    "ticket": ["seat", "ticket", "location"],
    "distance": ["seat", "distance"],
}
_BREAKDOWN_NOTES = {
    "ticket": "Each row is of placers who kept that opening ticket.",
    "distance": "Distance is in spaces, to the nearest end of the placer's kept opening tickets.",
}


def souvenirs(run: StoredRun, by: str | None = None) -> Findings:
    judged = placer_win_shares(run, by)
    causal = is_placement_random(run.edition)
    last = ("p_holm", "flagged")
    frame = judged.select(pl.exclude("units", "p_value", *last), *last, causal=causal)
    cause = (
        "Causal: chance placed the stacks."
        if causal
        else "Descriptive only: bots chose these places to suit their tickets. For what a place "
        "is worth, play a run with --set souvenir_placement=random."
    )
    reference = f"the placer's win share {'with that ticket ' * (by == 'ticket')}over all places"
    hidden: tuple[str, ...] = _EFFECT[1:]
    if causal and by == "distance":
        cause += " By distance only the effect is causal: the win share also reflects the tickets."
        hidden = _SHARE
        reference = "the win share of placers with the same tickets"
    notes = [*run_notes(run), _BREAKDOWN_NOTES.get(by or ""), f"{cause} Intervals are 95%."]
    notes.append(verdict_note(judged, "win_share", reference))
    shown = tuple(c for c in frame.columns if c not in ("ticket", "p_holm", "causal", *hidden))
    return Findings(frame, (*_SHARE, *_EFFECT), tuple(filter(None, notes)), shown)


def has_placements(run: StoredRun) -> bool:
    return "placements" in run.tables and run.edition.spare_stacks > 0


def is_placement_random(edition: Edition) -> bool:
    return bool(edition.rules["souvenir_placement"] == "random")


def placer_win_shares(run: StoredRun, by: str | None = None) -> pl.DataFrame:
    """The placer's win share by place. Effects are against that placer's share over all places,
    since seats differ whatever they place."""
    if not run.edition.spare_stacks:
        reason = "no spare stacks" if run.edition.has_souvenirs else "no souvenirs"
        raise InputError(
            f"{run.edition.name}, as played in {run.folder}, has {reason}, so nothing was placed. "
            "Try stats seats or stats tickets."
        )
    run.require("placements")
    keys = _KEYS[by]
    if by == "distance":
        distances = ticket_distances(run.edition)
        stacks = (by_distance(stacks_by_ticket(part), distances) for part in run.parts())
        unit: str | None = "deal"  # two stacks may be equally far
    else:
        stacks = ((stacks_by_ticket if by else placed_stacks)(part) for part in run.parts())
        unit = row_unit(run)
    total = add_up(tally(rows, "win_share", keys, unit) for rows in stacks)
    if by == "distance" and is_placement_random(run.edition):
        judged = judge(shares(total, pl.lit(_share_by_tickets_alone(run, total.select(keys)))))
    else:
        judged = against_the_rest(total, keys[:-1])
    named = judged.rename({"count": "placed", "estimate": "win_share"})
    return _label(with_effect_interval(named, "win_share"), run.edition, by)


def placed_stacks(part: Part) -> pl.LazyFrame:
    return with_win_share(part, part.scan("placements").select("game", "deal", "seat", "location"))


def stacks_by_ticket(part: Part) -> pl.LazyFrame:
    kept = part.scan("tickets").filter("kept", turn=0).select("game", "seat", "ticket")
    return placed_stacks(part).join(kept, ["game", "seat"])


def _share_by_tickets_alone(run: StoredRun, cells: pl.DataFrame) -> pl.Series:
    distances = ticket_distances(run.edition)
    total = add_up(by_possible_distance(stacks_by_ticket(p), distances) for p in run.parts())
    matched = cells.join(total, cells.columns, "left", maintain_order="left")
    return matched["sum:wins"] / matched["sum:stacks"]


def _label(judged: pl.DataFrame, edition: Edition, by: str | None) -> pl.DataFrame:
    if by == "distance":
        return judged
    placers = _KEYS[by][:-1]
    cells = judged.select(placers).unique()
    if by == "ticket":
        cells = cells.join(ticket_labels(edition).drop("points"), "ticket")
    cells = cells.join(free_locations(edition), how="cross")
    rank = "win_share" if is_placement_random(edition) else "placed"
    return (
        cells.join(judged, _KEYS[by], "left")
        .with_columns(pl.col("placed").fill_null(0), pl.col("flagged").fill_null(False))
        .sort(*placers, -pl.col(rank), "location", nulls_last=True)
        .with_columns(location_name(edition, "location"))
    )
