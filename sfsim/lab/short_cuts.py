"""Whether `master`'s short cuts bend its findings: the head, and a verdict's brief course.

Each is set against the long way on the same deals, with four players on San Francisco.
"""

import argparse
from pathlib import Path

import polars as pl

from sfsim.editions.model import Edition
from sfsim.editions.variants import parse_settings, resolve_edition
from sfsim.learning.learn import learn
from sfsim.runs.compute import Compute
from sfsim.runs.plan import make_plan
from sfsim.runs.progress import ProgressBar
from sfsim.stats.comparison import CHANGES, TICKET_WINS
from sfsim.stats.learners import WIN_SHARES

HEAD = "head"
CHECKS = (HEAD, "most_tickets", "longest_path", "cars=16", "failed_ticket_factor=0")
_PLAYERS = 4


def agreement(edition: Edition, long_way: str | Path, games: int, compute: Compute) -> str:
    plans = [
        make_plan(edition, [bot], games, players=_PLAYERS, seed=1, tables=["tickets"])
        for bot in (long_way, "master")
    ]
    _, changes = CHANGES.of_plans(plans, compute, "Playing both")
    seats = changes.filter(pl.col("metric").str.starts_with(WIN_SHARES))
    tickets = changes.filter(metric=TICKET_WINS)
    ranks = tickets.select(pl.corr("baseline", "variant", method="spearman")).item()
    gaps = (100 * max(map(abs, rows["difference"])) for rows in (seats, tickets))
    return "rank correlation {:.2f}, seats within {:.1f} points, tickets within {:.1f}".format(
        ranks, *gaps
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", default=CHECKS, help="head, a variant or KEY=VALUE")
    parser.add_argument("--games", type=int, default=30_000, help="for each way")
    parser.add_argument("--networks", type=Path, default=Path("runs/short_cuts"))
    options, compute = parser.parse_args(), Compute(progress=ProgressBar())
    for check in options.checks:
        long_way: str | Path = "master:doubt=-1"
        edition = resolve_edition(
            variant=None if check == HEAD or "=" in check else check,
            rules=parse_settings([check] * ("=" in check)),
        )
        if check != HEAD:
            long_way = path = options.networks / f"{check}.npz"
            learn(edition, compute, out=path, players=[_PLAYERS], resume=True)
        print(f"{check}: {agreement(edition, long_way, options.games, compute)}", flush=True)


if __name__ == "__main__":
    main()
