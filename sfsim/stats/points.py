"""Where winners' points come from. All of it is descriptive: winning and scoring go together."""

from collections.abc import Mapping

import polars as pl

from sfsim.runs.parts import Part, Values
from sfsim.stats.estimates import shares
from sfsim.stats.health import estimate_metrics
from sfsim.stats.metrics import Metric, tally_metrics
from sfsim.stats.outcomes import rows_of
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import WIN, Sums

SOURCES = {
    "route_points": "routes",
    "ticket_points": "tickets",
    "souvenir_points": "souvenirs",
    "bonus_points": "bonuses",
}


def _metrics(players: int) -> list[Metric]:
    each_other = WIN * (players - 1)
    measures = [
        ("winner", _winner, WIN),
        ("others", _others, each_other),
        ("lead", _lead, each_other),
    ]
    metrics = [
        Metric(f"{column} {name}", name, "points", (column, "win_share"), measure, scale)
        for column in SOURCES
        for name, measure, scale in measures
    ]
    return metrics + [
        Metric(f"{c} decided", "decided", "share", (c, "win_share", "score"), _decided, WIN)
        for c in SOURCES
    ]


def _tally_sources(part: Part) -> dict[str, Sums]:
    return tally_metrics(part, _metrics(part.lineup.players))


def _point_sources(total: Mapping[str, Sums], run: Played) -> pl.DataFrame:
    """For each `source` that scores: the mean of the `winner` and of the `others`, the `lead`
    between them, and the share of games `decided`, whose winner would be behind without it."""
    estimates = estimate_metrics(total, _metrics(run.players))
    found = {row["metric"]: row for row in estimates.to_dicts()}
    ends = {"": "estimate", "_low": "low", "_high": "high"}
    names = ("winner", "others", "lead", "decided")
    figures = {name + end: (name, at) for name in names for end, at in ends.items()}
    rows = [
        (source, run.games, *(found[f"{column} {name}"][at] for name, at in figures.values()))
        for column, source in SOURCES.items()
        if f"{column} winner" in found
    ]
    schema = {"source": pl.String, "games": pl.Int64, **dict.fromkeys(figures, pl.Float64)}
    frame = pl.DataFrame(rows, schema, orient="row")
    return frame.filter((pl.col("winner") != 0) | (pl.col("others") != 0))


def _tally_souvenirs(part: Part) -> Sums:
    seats = rows_of(part, "players")
    return seats.tally_wins(repeats=True, souvenirs=seats["souvenirs"])


def _win_share_by_souvenirs(total: Sums, run: Played) -> pl.DataFrame:
    """The `win_share` of the `seats` that end with each number of `souvenirs`."""
    return shares(total.frame()).rename({"count": "seats", "estimate": "win_share"})


def _winner(points: Values, wins: Values) -> Values:
    return (points * wins).sum(axis=0)


def _others(points: Values, wins: Values) -> Values:
    return points.sum(axis=0) * WIN - _winner(points, wins)


def _lead(points: Values, wins: Values) -> Values:
    return _winner(points, wins) * len(wins) - points.sum(axis=0) * WIN


def _decided(points: Values, wins: Values, scores: Values) -> Values:
    rest = scores - points
    return _winner(rest < rest.max(axis=0), wins)


POINT_SOURCES = Statistic(_tally_sources, _point_sources)
WINS_BY_SOUVENIRS = Statistic(_tally_souvenirs, _win_share_by_souvenirs)
