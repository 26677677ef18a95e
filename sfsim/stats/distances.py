"""How far a stack is from its placer's opening tickets."""

import numpy as np
import polars as pl

from sfsim.editions.model import Edition
from sfsim.maps.spaces import shortest_spaces


def free_locations(edition: Edition) -> pl.DataFrame:
    """Each `location` where a spare stack may go."""
    free = [at for at, place in enumerate(edition.locations) if not place.souvenir_site]
    return pl.DataFrame({"location": free}, {"location": pl.Int32})


def ticket_distances(edition: Edition) -> pl.LazyFrame:
    """Spaces from each free location to the nearer end of each ticket, where there is a way."""
    spaces = shortest_spaces(edition)
    nearer = np.array([np.minimum(spaces[t.start], spaces[t.end]) for t in edition.tickets])
    ticket, location = np.nonzero(np.isfinite(nearer))
    columns = {"ticket": ticket, "location": location, "distance": nearer[ticket, location]}
    return pl.DataFrame(columns).cast(pl.Int32).join(free_locations(edition), "location").lazy()


def by_distance(kept: pl.LazyFrame, distances: pl.LazyFrame) -> pl.LazyFrame:
    """From a row per stack and kept ticket to a row per stack, with its `distance`."""
    stacks = kept.join(distances, ["ticket", "location"]).group_by("game", "seat", "location")
    return stacks.agg(pl.col("distance").min(), pl.col("deal", "win_share").first())


def by_possible_distance(kept: pl.LazyFrame, distances: pl.LazyFrame) -> pl.LazyFrame:
    """A tally of wins and stacks by seat and distance, had each stack gone to every free place.

    Tickets decide which distances are likely, and also who wins. This ratio is what a distance
    would show through its tickets alone, if the stack made no difference.
    """
    stacks = kept.group_by("game", "seat", "location").agg(
        pl.col("ticket").sort(), pl.col("win_share").first()
    )
    hands = stacks.group_by("seat", "ticket").agg(
        wins=pl.col("win_share").sum(), stacks=pl.len().cast(pl.Int64)
    )
    places = hands.with_row_index("hand").explode("ticket").join(distances, "ticket")
    nearest = places.group_by("hand", "location").agg(
        pl.col("distance").min(), pl.col("seat", "wins", "stacks").first()
    )
    return nearest.group_by("seat", "distance").agg(
        pl.col("wins", "stacks").sum().name.prefix("sum:")
    )
