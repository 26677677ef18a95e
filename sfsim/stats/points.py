"""Where winners' points come from. All of it is descriptive: winning and scoring go together."""

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import add_up, shares, tally
from sfsim.stats.health import estimate_metrics
from sfsim.stats.metrics import Metric, Values

SOURCES = {
    "route_points": "routes",
    "ticket_points": "tickets",
    "souvenir_points": "souvenirs",
    "bonus_points": "bonuses",
}


def point_sources(run: StoredRun) -> pl.DataFrame:
    """For each `source` that scores: the mean of the `winner` and of the `others`, the `lead`
    between them, and the share of games `decided`, whose winner would be behind without it."""
    measures = {"winner": _winner, "others": _others, "lead": _lead}
    metrics = [
        Metric(f"{column} {name}", name, "points", (column, "win_share"), measure)
        for column in SOURCES
        for name, measure in measures.items()
    ]
    metrics += [
        Metric(f"{column} decided", "decided", "share", (column, "win_share", "score"), _decided)
        for column in SOURCES
    ]
    found = {row["metric"]: row for row in estimate_metrics(run, metrics).to_dicts()}
    ends = {"": "estimate", "_low": "low", "_high": "high"}
    figures = {
        name + end: (name, at) for name in (*measures, "decided") for end, at in ends.items()
    }
    rows = [
        (source, run.games, *(found[f"{column} {name}"][at] for name, at in figures.values()))
        for column, source in SOURCES.items()
    ]
    schema = {"source": pl.String, "games": pl.Int64, **dict.fromkeys(figures, pl.Float64)}
    frame = pl.DataFrame(rows, schema, orient="row")
    return frame.filter((pl.col("winner") != 0) | (pl.col("others") != 0))


def win_share_by(run: StoredRun, column: str) -> pl.DataFrame:
    """The `win_share` of the `seats` that end with each value of a column of `players`."""
    total = add_up(tally(part.scan("players"), "win_share", [column]) for part in run.parts())
    return shares(total).rename({"count": "seats", "estimate": "win_share"})


def _winner(points: Values, wins: Values) -> Values:
    return (points * wins).sum(axis=1)


def _others(points: Values, wins: Values) -> Values:
    return (points * (1 - wins)).sum(axis=1) / (wins.shape[1] - 1)


def _lead(points: Values, wins: Values) -> Values:
    return _winner(points, wins) - _others(points, wins)


def _decided(points: Values, wins: Values, scores: Values) -> Values:
    rest = scores - points
    return _winner(rest < rest.max(axis=1, keepdims=True), wins)
