"""What each place is worth to whoever gets a spare stack there, over all the placers."""

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.effects import HALF, against_the_rest, pick_on_first_half
from sfsim.stats.estimates import add_up, judge, tally
from sfsim.stats.labels import location_name, ticket_labels
from sfsim.stats.outcomes import row_unit, with_win_share


def place_worth(run: StoredRun) -> pl.DataFrame:
    """By `location` (its number; `place` is its name), best first: the placer's `win_share` against
    that over all places, and the `placed_rate`. Causal only if chance placed the stacks."""
    unit = row_unit(run)
    total = add_up(tally(_stacks(part), "win_share", ["location"], unit) for part in run.parts())
    judged = _label(against_the_rest(total), run)
    return judged.with_columns(placed_rate=pl.col("placed") / run.games).sort(
        "win_share", "location", descending=[True, False]
    )


def best_places(run: StoredRun) -> pl.DataFrame:
    """For each opening ticket kept, the place that looks best in half of the deals, and its
    effect in the other half, against any place with that ticket."""
    keys = ["ticket", "location"]
    total = add_up(
        tally(_with_tickets(part), "win_share", ["half", *keys], row_unit(run))
        for part in run.parts()
    )
    picked = pick_on_first_half(total, keys, 1, best=True, within=["ticket"])
    measured = against_the_rest(total.filter(half=1), ["ticket"]).join(picked, keys).drop("half")
    rows = ticket_labels(run.edition).join(_label(judge(measured), run), "ticket")
    return rows.sort("effect", "ticket", descending=[True, False])


def _stacks(part: Part) -> pl.LazyFrame:
    return with_win_share(part, part.scan("placements").select("game", "deal", "seat", "location"))


def _with_tickets(part: Part) -> pl.LazyFrame:
    kept = part.scan("tickets").filter("kept", turn=0).select("game", "seat", "ticket", HALF)
    return _stacks(part).join(kept, ["game", "seat"])


def _label(judged: pl.DataFrame, run: StoredRun) -> pl.DataFrame:
    named = judged.with_columns(place=location_name(run.edition, "location"))
    return named.rename({"estimate": "win_share", "count": "placed"}).drop("p_value")
