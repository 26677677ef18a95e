"""What each place is worth to whoever gets a spare stack there, over all the placers."""

import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.effects import against_the_rest, pick_on_first_half, with_effect_interval
from sfsim.stats.estimates import judge
from sfsim.stats.labels import location_name, ticket_labels
from sfsim.stats.outcomes import rows_of
from sfsim.stats.souvenirs import STACKS_AND_TICKETS, refuse_no_stacks, stacks_by_ticket
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums


def _tally_worth(part: Part) -> Sums:
    stacks = rows_of(part, "placements")
    return stacks.tally_wins(location=stacks["location"])


def _place_worth(total: Sums, run: Played) -> pl.DataFrame:
    """By `location` (its number; `place` is its name), best first: the placer's `win_share` against
    that over all places, and the `placed_rate`. Causal only if chance placed the stacks."""
    judged = _label(against_the_rest(total.frame()), run)
    return judged.with_columns(placed_rate=pl.col("placed") / run.games).sort(
        "win_share", "location", descending=[True, False]
    )


def _tally_best(part: Part) -> Sums:
    stacks, ticket = stacks_by_ticket(part)
    return stacks.tally_wins(half=stacks.blocks(2), ticket=ticket, location=stacks["location"])


def _best_places(sums: Sums, run: Played) -> pl.DataFrame:
    """For each opening ticket kept, the place that looks best in half of the deals, and its
    effect in the other half, against any place with that ticket."""
    total, keys = sums.frame(), ["ticket", "location"]
    picked = pick_on_first_half(total, keys, 1, best=True, within=["ticket"])
    measured = against_the_rest(total.filter(half=1), ["ticket"]).join(picked, keys).drop("half")
    rows = ticket_labels(run.edition).join(_label(judge(measured), run), "ticket")
    return rows.sort("effect", "ticket", descending=[True, False])


def _label(judged: pl.DataFrame, run: Played) -> pl.DataFrame:
    placed = judged.rename({"estimate": "win_share", "count": "placed"})
    named = placed.with_columns(place=location_name(run.edition, "location"))
    return with_effect_interval(named, "win_share").drop("p_value")


PLACE_WORTH = Statistic(_tally_worth, _place_worth, ("placements",), refuse_no_stacks)
BEST_PLACES = Statistic(_tally_best, _best_places, STACKS_AND_TICKETS, refuse_no_stacks)
