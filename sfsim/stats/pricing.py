"""Is a ticket's printed value in line with its difficulty?

Chance deals the opening tickets, so the `lead` in score that one brings its holder is causal. Its
printed value less that lead is its `difficulty` in points: what it costs in effort and in risk,
less any bonus that it helps to win. A seat that rejects a ticket escapes that cost, so the less
often one is kept, the further its true difficulty may lie above this figure.
"""

import polars as pl

from sfsim.editions.model import Edition
from sfsim.maps.spaces import ticket_spaces
from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import add_up, judge, means, tally
from sfsim.stats.labels import ticket_labels
from sfsim.stats.outcomes import row_unit

PRACTICAL_POINTS = 1
OVERPAID, UNDERPAID = "too much", "too little"


def ticket_prices(run: StoredRun) -> pl.DataFrame:
    """Each ticket that was dealt, furthest from its price first. A mispriced one `pays` too much or
    too little. `needs` is the spaces of its shortest path or, without a map, its cards."""
    run.require("tickets")
    total = add_up(tally(_leads(part), "lead", ["ticket"], row_unit(run)) for part in run.parts())
    labels = ticket_labels(run.edition).with_columns(needs=_needs(run.edition))
    direction = pl.when(pl.col("lead") > 0).then(pl.lit(OVERPAID)).otherwise(pl.lit(UNDERPAID))
    return (
        labels.join(judge(means(total, against=0), PRACTICAL_POINTS), "ticket")
        .rename({"count": "dealt", "estimate": "lead", "low": "lead_low", "high": "lead_high"})
        .with_columns(
            difficulty=pl.col("points") - pl.col("lead"),
            low=pl.col("points") - pl.col("lead_high"),
            high=pl.col("points") - pl.col("lead_low"),
            pays=pl.when("flagged").then(direction),
        )
        .drop("effect", "error", "p_value")
        .sort(-pl.col("lead").abs(), "ticket")
    )


def _leads(part: Part) -> pl.LazyFrame:
    """Each opening ticket, with its holder's score less the mean of the other seats'."""
    score = pl.col("score").cast(pl.Float64)
    others = (score.sum().over("game") - score) / (part.run.players - 1)
    seats = part.scan("players").select("game", "seat", lead=score - others)
    return part.scan("tickets").filter(turn=0).join(seats, ["game", "seat"])


def _needs(edition: Edition) -> pl.Series:
    cards = [len(ticket.cards) for ticket in edition.tickets]
    return pl.Series(ticket_spaces(edition) if edition.family.has_map else cards, dtype=pl.Int32)
