"""How often are rows robbed, and how do robbers and their victims fare?"""

import polars as pl

from sfsim.errors import InputError
from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import add_up, means, shares, tally
from sfsim.stats.findings import Findings, run_notes

MOST_TIMES = 10  # the last row of a role holds this many and more

_COUNTS = {"robber": "robberies", "victim": "blocked"}


def robberies(run: StoredRun) -> Findings:
    rates = robbery_rates(run)
    total = add_up(tally(_roles(part), "win_share", ["role", "times"]) for part in run.parts())
    frame = shares(total).select(
        "role",
        "times",
        or_more=pl.col("times") == MOST_TIMES,
        seats="count",
        share_of_seats=pl.col("count") / (run.games * run.players),
        win_share="estimate",
        low="low",
        high="high",
        causal=False,
    )
    percent = ("share_of_seats", "win_share", "low", "high")
    return Findings(
        frame,
        percent,
        (
            *run_notes(run),
            *(_describe(rate) for rate in rates.iter_rows(named=True)),
            f"Rows are of seats that robbed, or were robbed, so many times in a game; {MOST_TIMES} "
            "includes more. Intervals are 95%.",
            "Descriptive only: a seat that plays many cards both robs and is robbed more. For what "
            "robbing is worth, play a tournament of expert against expert:rob=0:rob_late=0.",
        ),
        ("role", "times", "seats", *percent),
    )


def has_robbery(run: StoredRun) -> bool:
    return "robberies" in run.scan("players").collect_schema()


def robbery_rates(run: StoredRun) -> pl.DataFrame:
    """`measure`, `count`, `estimate`, `low` and `high`, for each measure that has any rows."""
    if not has_robbery(run):
        raise InputError(
            f"{run.edition.name}, as played in {run.folder}, has no train robbery. That belongs "
            "to --edition card_game. Try stats health, which counts blocking."
        )
    run.require("robberies")
    total = add_up(_tally_rates(part) for part in run.parts())
    rates = means(total).filter(pl.col("count") > 0).sort("measure", descending=True)
    return rates.select("measure", "count", "estimate", pl.col("low").clip(0), "high")


def _tally_rates(part: Part) -> pl.LazyFrame:
    games = part.scan("players").group_by("game", "deal").agg(pl.col("robberies").sum())
    measures = {
        "robberies a game": tally(games, "robberies"),
        "cards lost in a robbery": tally(part.scan("robberies"), "lost"),
    }
    return pl.concat(sums.with_columns(measure=pl.lit(name)) for name, sums in measures.items())


def _roles(part: Part) -> pl.LazyFrame:
    seats = part.scan("players")
    return pl.concat(
        seats.select(
            "deal", "win_share", role=pl.lit(role), times=pl.col(count).clip(0, MOST_TIMES)
        )
        for role, count in _COUNTS.items()
    )


def _describe(rate: dict[str, float]) -> str:
    interval = "" if rate["low"] is None else f" ({rate['low']:.2f} to {rate['high']:.2f})"
    return f"Mean {rate['measure']}: {rate['estimate']:.2f}{interval}."
