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
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.findings import Findings, run_notes, verdict_note
from sfsim.stats.labels import location_name, ticket_labels
from sfsim.stats.outcomes import row_unit, with_win_share

_PERCENT = ("win_share", "low", "high", "effect")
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
    frame = judged.drop("units", "p_value").with_columns(causal=causal)
    cause = (
        "Causal: chance placed the stacks."
        if causal
        else "Descriptive only: bots chose these places to suit their tickets. For what a place "
        "is worth, play a run with --set souvenir_placement=random."
    )
    reference = f"the placer's win share {'with that ticket ' * (by == 'ticket')}over all places"
    if causal and by == "distance":
        cause += " Read effect, not win share, which also reflects the tickets behind a distance."
        reference = "the win share of placers with the same tickets"
    notes = [*run_notes(run), _BREAKDOWN_NOTES.get(by or ""), f"{cause} Intervals are 95%."]
    notes.append(verdict_note(judged, "win_share", reference))
    shown = tuple(name for name in frame.columns if name not in ("ticket", "p_holm", "causal"))
    return Findings(frame, _PERCENT, tuple(filter(None, notes)), shown)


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
        stacks = (by_distance(_kept_tickets(part), distances) for part in run.parts())
        unit: str | None = "deal"  # two stacks may be equally far
    else:
        stacks = ((_kept_tickets if by else _placements)(part) for part in run.parts())
        unit = row_unit(run)
    total = add_up(tally(rows, "win_share", keys, unit) for rows in stacks)
    if by == "distance" and is_placement_random(run.edition):
        against = _share_by_tickets_alone(run, total.select(keys))
    else:
        overall = (pl.col("estimate") * pl.col("count")).sum() / pl.col("count").sum()
        against = shares(total).select(overall.over(keys[:-1])).to_series()
    judged = judge(shares(total, pl.lit(against)))
    return _label(judged.rename({"count": "placed", "estimate": "win_share"}), run.edition, by)


def _placements(part: Part) -> pl.LazyFrame:
    return with_win_share(part, part.scan("placements").select("game", "deal", "seat", "location"))


def _kept_tickets(part: Part) -> pl.LazyFrame:
    kept = part.scan("tickets").filter("kept", turn=0).select("game", "seat", "ticket")
    return _placements(part).join(kept, ["game", "seat"])


def _share_by_tickets_alone(run: StoredRun, cells: pl.DataFrame) -> pl.Series:
    distances = ticket_distances(run.edition)
    parts = [by_possible_distance(_kept_tickets(p), distances).collect() for p in run.parts()]
    total = pl.concat(parts).group_by(cells.columns).sum()
    matched = cells.join(total, cells.columns, "left", maintain_order="left")
    return matched["wins"] / matched["stacks"]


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
