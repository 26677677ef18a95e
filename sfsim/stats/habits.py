"""How the players of a board game go about it. All of it is descriptive."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from sfsim.runs.parts import Part, Values
from sfsim.runs.stored import StoredRun
from sfsim.stats.distributions import spread_of
from sfsim.stats.opening import kept_tickets
from sfsim.stats.outcomes import SeatRows, rows_of
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums, count_rows


def _tally(part: Part) -> dict[str, Sums]:
    seats, offers = len(part.games) * part.lineup.players, rows_of(part, "tickets")
    values = {
        "opening_kept": np.bincount(kept_tickets(part).slots, minlength=seats),
        "first_draw": _first_turns(offers.where(offers["turn"] > 0), seats),
        "first_claim": _first_turns(rows_of(part, "claims"), seats),
    }
    return {name: count_rows({"value": each}) for name, each in values.items()}


def _first_turns(rows: SeatRows, seats: int) -> Values:
    """For each seat, its own turn in which it first did that, or 0."""
    never = np.iinfo(np.int64).max
    first = np.full(seats, never)
    np.minimum.at(
        first, rows.slots, (rows["turn"].astype(np.int64) - 1) // rows.part.lineup.players
    )
    return np.where(first == never, -1, first) + 1


def _finish(total: Mapping[str, Sums], run: Played) -> pl.DataFrame:
    """As `spread_of` gives it, over the seats: the opening tickets kept, and the seat's own turn of
    its `first_draw` of more and of its `first_claim`, which is 0 for never."""
    return spread_of(total)


def _refuse_no_map(run: StoredRun) -> None:
    run.edition.require_map("counting its players' habits")


HABITS = Statistic(_tally, _finish, ("tickets", "claims"), _refuse_no_map)
