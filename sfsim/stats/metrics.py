"""What is measured of each game, declared once for `stats health`, `compare` and `sweep`.

A run has the metrics whose columns its tables have, so nothing here asks which game it is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import PRACTICAL_SHARE

Values = NDArray[Any]
Unit = Literal["share", "turns", "points", "tickets", "times"]

# The least difference that is worth a designer's attention.
PRACTICAL: dict[Unit, float] = {
    "share": PRACTICAL_SHARE,
    "turns": 0.5,
    "points": 0.25,
    "tickets": 0.02,
    "times": 0.05,
}


@dataclass(frozen=True)
class Metric:
    """`measure` turns the `columns` into one value a game, or NaN where it does not apply.

    It gets a column of `games` as a vector, and one of `players` as a matrix of games by seats.
    """

    name: str
    label: str
    unit: Unit
    columns: tuple[str, ...]
    measure: Callable[..., Values] = lambda values: values
    omit_if_zero: bool = False  # most editions have no such thing


def _per_player(values: Values) -> Values:
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.where(known, values, 0).sum(axis=1) / known.sum(axis=1)


def _margin(scores: Values) -> Values:
    ranked = np.sort(scores, axis=1)
    return ranked[:, -1] - ranked[:, -2]


def _leaders_share(standing: Values, wins: Values) -> Values:
    leads = standing == standing.max(axis=1, keepdims=True)
    return np.where(leads.sum(axis=1) == 1, (wins * leads).sum(axis=1), np.nan)


def _mean_of(column: str, label: str, unit: Unit, *, omit_if_zero: bool = False) -> Metric:
    return Metric(column, label, unit, (column,), _per_player, omit_if_zero)


HEALTH_METRICS = (
    Metric("turns", "game length in turns", "turns", ("turns",)),
    _mean_of("score", "mean score", "points"),
    _mean_of("route_points", "route points", "points", omit_if_zero=True),
    _mean_of("ticket_points", "ticket points", "points"),
    _mean_of("souvenir_points", "souvenir points", "points", omit_if_zero=True),
    _mean_of("bonus_points", "bonus points", "points", omit_if_zero=True),
    Metric("winning_score", "winning score", "points", ("score",), lambda s: s.max(axis=1)),
    Metric("winning_margin", "winning margin", "points", ("score",), _margin),
    Metric("ties", "games tied on points", "share", ("score",), lambda s: _margin(s) == 0),
    Metric("shared_wins", "shared wins", "share", ("win_share",), lambda w: w.max(axis=1) < 1),
    _mean_of("tickets_completed", "tickets completed", "tickets"),
    _mean_of("tickets_failed", "tickets failed", "tickets"),
    Metric("stalls", "stalled games", "share", ("end_reason",), lambda end: end == "stalled"),
    _mean_of("blocked", "times blocked", "times"),
    Metric(
        "blocked_players",
        "players ever blocked",
        "share",
        ("blocked",),
        lambda times: _per_player(np.sign(times)),
    ),
    Metric(
        "halfway_leader_wins",
        "wins by the halfway leader",
        "share",
        ("halfway_points", "win_share"),
        _leaders_share,
    ),
    Metric(
        "comebacks",
        "wins from last at halfway",
        "share",
        ("halfway_points", "win_share"),
        lambda standing, wins: _leaders_share(-standing, wins),
    ),
    Metric("reshuffles", "reshuffles a game", "times", ("reshuffles",)),
    Metric("dry_deck", "games where the deck runs dry", "share", ("dry_turns",), lambda t: t > 0),
)

METRICS_NOTE = (
    "Points, tickets and times blocked are per player. A player is blocked when a rival takes a "
    "lane that its bot planned on, or robs it. Halfway figures leave out games in which that "
    "place was shared."
)


def health_metrics(run: StoredRun) -> list[Metric]:
    stored = {name for table in ("games", "players") for name in run.scan(table).collect_schema()}
    return [metric for metric in HEALTH_METRICS if stored.issuperset(metric.columns)]


def seat_metrics(players: int) -> list[Metric]:
    return [
        Metric(
            f"win_share_seat_{seat + 1}",
            f"seat {seat + 1}'s win share",
            "share",
            ("win_share",),
            partial(np.take, indices=seat, axis=1),
        )
        for seat in range(players)
    ]


def bot_metrics(names: Sequence[str]) -> list[Metric]:
    """The win share of each seat that a bot holds."""

    def share(name: str, bots: Values, wins: Values) -> Values:
        return _per_player(np.where(bots == name, wins, np.nan))

    return [
        Metric(
            f"win_share_bot_{name}",
            f"{name}'s win share",
            "share",
            ("bot", "win_share"),
            partial(share, name),
        )
        for name in names
    ]


def measure_games(part: Part, metrics: Sequence[Metric]) -> pl.LazyFrame:
    """A row for each game: its `deal`, and a column for each metric."""
    wanted = {column for metric in metrics for column in metric.columns}
    columns = _read(part, "games", wanted | {"deal"})
    by_seat = _read(part, "players", wanted - set(columns))
    columns |= {name: rows.reshape(-1, part.run.players) for name, rows in by_seat.items()}
    measured = {m.name: m.measure(*(columns[c] for c in m.columns)).astype(float) for m in metrics}
    return pl.DataFrame({"deal": columns["deal"], **measured}, nan_to_null=True).lazy()


def _read(part: Part, table: str, wanted: set[str]) -> dict[str, Values]:
    rows = part.scan(table)
    frame = rows.select(name for name in rows.collect_schema() if name in wanted).collect()
    return {
        column.name: column.cast(pl.Float64 if column.dtype.is_numeric() else pl.String).to_numpy()
        for column in frame
    }
