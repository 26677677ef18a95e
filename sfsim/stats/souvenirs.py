"""Where should a spare stack go? Only chance placement makes that an experiment."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl

from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.parts import Part, Values
from sfsim.runs.stored import StoredRun
from sfsim.stats.distances import free_locations, tally_distances
from sfsim.stats.effects import against_the_rest, with_effect_interval
from sfsim.stats.estimates import judge, shares
from sfsim.stats.findings import Findings, verdict_note
from sfsim.stats.labels import location_name, ticket_labels
from sfsim.stats.opening import NO_TICKET, kept_hands
from sfsim.stats.outcomes import SeatRows, rows_of
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums

STACKS_AND_TICKETS = ("placements", "tickets")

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


def tally_places(part: Part) -> Sums:
    stacks = rows_of(part, "placements")
    return stacks.tally_wins(seat=stacks["seat"], location=stacks["location"])


def _tally_by_ticket(part: Part) -> Sums:
    stacks, ticket = stacks_by_ticket(part)
    return stacks.tally_wins(seat=stacks["seat"], ticket=ticket, location=stacks["location"])


def stacks_by_ticket(part: Part) -> tuple[SeatRows, Values]:
    """Each stack once for each opening ticket that its placer kept, and that ticket."""
    stacks = rows_of(part, "placements")
    tickets = kept_hands(part).take(stacks.slots, axis=1)
    kept = np.flatnonzero(tickets != NO_TICKET)
    return stacks.take(kept % len(stacks.slots)), tickets.take(kept)


def _finish(by: str | None, total: Any, run: Played) -> Findings:
    judged = placer_win_shares(by, total, run)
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
    notes = [_BREAKDOWN_NOTES.get(by or ""), f"{cause} Intervals are 95%."]
    notes.append(verdict_note(judged, "win_share", reference))
    shown = tuple(c for c in frame.columns if c not in ("ticket", "p_holm", "causal", *hidden))
    return Findings(frame, (*_SHARE, *_EFFECT), tuple(filter(None, notes)), shown)


def has_placements(run: StoredRun) -> bool:
    return "placements" in run.tables and run.edition.spare_stacks > 0


def is_placement_random(edition: Edition) -> bool:
    return bool(edition.rules["souvenir_placement"] == "random")


def refuse_no_stacks(run: StoredRun) -> None:
    if not run.edition.spare_stacks:
        reason = "no spare stacks" if run.edition.has_souvenirs else "no souvenirs"
        raise InputError(
            f"{run.edition.name}, as played in {run.folder}, has {reason}, so nothing was placed. "
            "Try stats seats or stats tickets."
        )


def placer_win_shares(by: str | None, total: Any, run: Played) -> pl.DataFrame:
    """The placer's win share by place. Effects are against that placer's share over all places,
    since seats differ whatever they place."""
    keys, placed = _KEYS[by], (total["placed"] if by == "distance" else total).frame()
    if by == "distance" and is_placement_random(run.edition):
        possible = placed.select(keys).join(
            total["possible"].frame(), keys, "left", maintain_order="left"
        )
        judged = judge(shares(placed, pl.lit(possible["sum:wins"] / possible["sum:stacks"])))
    else:
        judged = against_the_rest(placed, keys[:-1])
    named = judged.rename({"count": "placed", "estimate": "win_share"})
    return _label(with_effect_interval(named, "win_share"), run.edition, by)


def _label(judged: pl.DataFrame, edition: Edition, by: str | None) -> pl.DataFrame:
    if by == "distance":
        return judged
    placers = _KEYS[by][:-1]
    cells = judged.select(placers).unique()
    if by == "ticket":
        cells = cells.join(ticket_labels(edition).drop("points"), "ticket")
    free = pl.DataFrame({"location": free_locations(edition)}, {"location": pl.Int32})
    cells = cells.join(free, how="cross")
    rank = "win_share" if is_placement_random(edition) else "placed"
    return (
        cells.join(judged, _KEYS[by], "left")
        .with_columns(pl.col("placed").fill_null(0), pl.col("flagged").fill_null(False))
        .sort(*placers, -pl.col(rank), "location", nulls_last=True)
        .with_columns(location_name(edition, "location"))
    )


SOUVENIRS = Statistic(tally_places, partial(_finish, None), ("placements",), refuse_no_stacks)
SOUVENIRS_BY_TICKET = Statistic(
    _tally_by_ticket, partial(_finish, "ticket"), STACKS_AND_TICKETS, refuse_no_stacks
)
SOUVENIRS_BY_DISTANCE = Statistic(
    tally_distances, partial(_finish, "distance"), STACKS_AND_TICKETS, refuse_no_stacks
)
PLACERS_BY_DISTANCE = Statistic(
    tally_distances, partial(placer_win_shares, "distance"), STACKS_AND_TICKETS, refuse_no_stacks
)
