"""What each place is worth to whoever gets a spare stack there, over all the placers."""

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import HALF, against_the_rest, pick_on_first_half, with_effect_interval
from sfsim.stats.estimates import add_up, judge, tally
from sfsim.stats.labels import location_name, ticket_labels
from sfsim.stats.outcomes import row_unit
from sfsim.stats.souvenirs import placed_stacks, stacks_by_ticket


def place_worth(run: StoredRun) -> pl.DataFrame:
    """By `location` (its number; `place` is its name), best first: the placer's `win_share` against
    that over all places, and the `placed_rate`. Causal only if chance placed the stacks."""
    unit = row_unit(run)
    total = add_up(
        tally(placed_stacks(part), "win_share", ["location"], unit) for part in run.parts()
    )
    judged = _label(against_the_rest(total), run)
    return judged.with_columns(placed_rate=pl.col("placed") / run.games).sort(
        "win_share", "location", descending=[True, False]
    )


def best_places(run: StoredRun) -> pl.DataFrame:
    """For each opening ticket kept, the place that looks best in half of the deals, and its
    effect in the other half, against any place with that ticket."""
    keys = ["ticket", "location"]
    total = add_up(
        tally(
            stacks_by_ticket(part).with_columns(HALF), "win_share", ["half", *keys], row_unit(run)
        )
        for part in run.parts()
    )
    picked = pick_on_first_half(total, keys, 1, best=True, within=["ticket"])
    measured = against_the_rest(total.filter(half=1), ["ticket"]).join(picked, keys).drop("half")
    rows = ticket_labels(run.edition).join(_label(judge(measured), run), "ticket")
    return rows.sort("effect", "ticket", descending=[True, False])


def _label(judged: pl.DataFrame, run: StoredRun) -> pl.DataFrame:
    placed = judged.rename({"estimate": "win_share", "count": "placed"})
    named = placed.with_columns(place=location_name(run.edition, "location"))
    return with_effect_interval(named, "win_share").drop("p_value")
