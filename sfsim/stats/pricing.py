"""Is a ticket's printed value in line with its difficulty?

Chance deals the opening tickets, so the `lead` in score that one brings its holder is causal. Its
printed value less that lead is its `difficulty` in points: what it costs in effort and in risk,
less any bonus that it helps to win. A seat that rejects a ticket escapes that cost, so the less
often one is kept, the further its true difficulty may lie above this figure.
"""

import polars as pl

from sfsim.editions.model import Edition
from sfsim.maps.spaces import ticket_spaces
from sfsim.runs.parts import Part
from sfsim.stats.estimates import judge, means
from sfsim.stats.labels import ticket_labels
from sfsim.stats.opening import dealt_tickets
from sfsim.stats.outcomes import by_seat
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums

PRACTICAL_POINTS = 1
OVERPAID, UNDERPAID = "too much", "too little"


def _tally(part: Part) -> Sums:
    """For each opening ticket, its holder's score less the mean of the other seats'."""
    scores, players, dealt = by_seat(part, "score"), part.lineup.players, dealt_tickets(part)
    leads = (scores * players - scores.sum(axis=0)).T.ravel()
    return dealt.tally(leads.take(dealt.slots), players - 1, ticket=dealt["ticket"])


def _finish(total: Sums, run: Played) -> pl.DataFrame:
    """Each ticket that was dealt, furthest from its price first. A mispriced one `pays` too much or
    too little. `needs` is the spaces of its shortest path or, without a map, its cards."""
    labels = ticket_labels(run.edition).with_columns(needs=_needs(run.edition))
    direction = pl.when(pl.col("lead") > 0).then(pl.lit(OVERPAID)).otherwise(pl.lit(UNDERPAID))
    return (
        labels.join(judge(means(total.frame(), against=0), PRACTICAL_POINTS), "ticket")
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


def _needs(edition: Edition) -> pl.Series:
    cards = [len(ticket.cards) for ticket in edition.tickets]
    return pl.Series(ticket_spaces(edition) if edition.family.has_map else cards, dtype=pl.Int32)


TICKET_PRICES = Statistic(_tally, _finish, ("tickets",))
