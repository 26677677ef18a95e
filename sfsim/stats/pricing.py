"""Is a ticket's printed value in line with its difficulty?

Difficulty is how often a seat that is dealt the ticket leaves it undone, by failing it or by
throwing it back. Failures alone would flatter the hard tickets, which are kept only when they suit.
"""

import networkx as nx
import numpy as np
import polars as pl

from sfsim.editions.model import Edition
from sfsim.maps.graph import board_graph
from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.outcomes import row_unit
from sfsim.stats.tickets import win_share_dealt

PRACTICAL_GAP = 0.05  # from the trend, in the share left undone
OVERPAID, UNDERPAID = "pays too much", "pays too little"


def ticket_prices(run: StoredRun) -> pl.DataFrame:
    """Each ticket's `undone` rate against the `trend` by printed value, furthest from it first.

    A ticket is `mispriced` only if its win share when dealt errs the same way. `needs` is the
    spaces of its shortest path or, without a map, its cards.
    """
    opening = (part.scan("tickets").filter(turn=0) for part in run.parts())
    total = add_up(tally(rows, ~pl.col("completed"), ["ticket"], row_unit(run)) for rows in opening)
    points = np.array([run.edition.tickets[ticket].points for ticket in total["ticket"]])
    trend = pl.Series(_straight_line(points, shares(total)["estimate"].to_numpy()))
    judged = judge(shares(total, pl.lit(trend.clip(0.001, 0.999))), PRACTICAL_GAP)
    worth = win_share_dealt(run).select(
        "ticket", "from", "to", "points", "win_share_dealt", edge=pl.when("flagged").then("effect")
    )
    is_mispriced = pl.col("flagged") & (pl.col("effect") * pl.col("edge") < 0)
    direction = pl.when(pl.col("edge") > 0).then(pl.lit(OVERPAID)).otherwise(pl.lit(UNDERPAID))
    needs = dict(enumerate(_needs(run.edition)))
    return (
        worth.join(judged.with_columns(trend=trend), "ticket")
        .rename({"count": "dealt", "estimate": "undone"})
        .with_columns(
            needs=pl.col("ticket").replace_strict(needs, return_dtype=pl.Int32),
            mispriced=pl.when(is_mispriced).then(direction),
        )
        .drop("edge", "p_value")
        .sort(-pl.col("effect").abs(), "ticket")
    )


def _straight_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    terms = np.column_stack([np.ones(len(x)), x])
    return np.asarray(terms @ np.linalg.lstsq(terms, y)[0])


def _needs(edition: Edition) -> list[int | None]:
    spaces = dict(nx.all_pairs_dijkstra_path_length(board_graph(edition), weight="length"))
    return [len(t.cards) or spaces[t.start].get(t.end) for t in edition.tickets]
