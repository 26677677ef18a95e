"""Where should a spare stack go? Only chance placement makes that an experiment."""

import numpy as np
import polars as pl

from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.stored import Part, StoredRun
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
    unit = "deal" if by == "distance" else row_unit(run)  # two stacks may be equally far
    total = add_up(tally(_placements(p, by), "win_share", keys, unit) for p in run.parts())
    plain = shares(total)
    overall = (pl.col("estimate") * pl.col("count")).sum() / pl.col("count").sum()
    against = plain.select(overall.over(keys[:-1])).to_series()
    judged = judge(shares(total, pl.lit(against)))
    return _label(judged.rename({"count": "placed", "estimate": "win_share"}), run.edition, by)


def _placements(part: Part, by: str | None) -> pl.LazyFrame:
    rows = with_win_share(part, part.scan("placements").select("game", "deal", "seat", "location"))
    if by is None:
        return rows
    kept = part.scan("tickets").filter("kept", turn=0).select("game", "seat", "ticket")
    rows = rows.join(kept, ["game", "seat"])
    if by == "ticket":
        return rows
    rows = rows.join(_ticket_distances(part.run.edition).lazy(), ["ticket", "location"])
    stacks = rows.group_by("game", "seat", "location")
    return stacks.agg(pl.col("distance").min(), pl.col("deal", "win_share").first())


def _ticket_distances(edition: Edition) -> pl.DataFrame:
    """Spaces from each location to the nearer end of each ticket, where there is a way."""
    count = len(edition.locations)
    spaces = np.where(np.eye(count), 0, np.inf)
    for lane in edition.lanes:
        shortest = min(spaces[lane.link], lane.length)
        spaces[lane.start, lane.end] = spaces[lane.end, lane.start] = shortest
    for via in range(count):
        spaces = np.minimum(spaces, spaces[:, [via]] + spaces[[via], :])
    nearer = np.array([np.minimum(spaces[t.start], spaces[t.end]) for t in edition.tickets])
    ticket, location = np.nonzero(np.isfinite(nearer))
    columns = {"ticket": ticket, "location": location, "distance": nearer[ticket, location]}
    return pl.DataFrame(columns).cast(pl.Int32)


def _label(judged: pl.DataFrame, edition: Edition, by: str | None) -> pl.DataFrame:
    if by == "distance":
        return judged
    placers = _KEYS[by][:-1]
    free = [at for at, place in enumerate(edition.locations) if not place.souvenir_site]
    cells = judged.select(placers).unique()
    if by == "ticket":
        cells = cells.join(ticket_labels(edition).drop("points"), "ticket")
    cells = cells.join(pl.DataFrame({"location": free}, {"location": pl.Int32}), how="cross")
    rank = "win_share" if is_placement_random(edition) else "placed"
    return (
        cells.join(judged, _KEYS[by], "left")
        .with_columns(pl.col("placed").fill_null(0), pl.col("flagged").fill_null(False))
        .sort(*placers, -pl.col(rank), "location", nulls_last=True)
        .with_columns(location_name(edition, "location"))
    )
