"""Playing games only to tally them. Nothing is written, and workers send back only sums."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import Any

from sfsim.games.columns import DRAWS
from sfsim.games.interface import Engine
from sfsim.games.play import play_batch
from sfsim.runs.background import compiling, deferred_interrupt
from sfsim.runs.compute import Compute
from sfsim.runs.engines import Engines, open_engines
from sfsim.runs.parts import (
    MOST_GAMES_AT_ONCE,
    Part,
    Tally,
    add_tallies,
    cut,
    games_of,
    played_part,
    tally_parts,
)
from sfsim.runs.plan import Plan
from sfsim.runs.schedule import Backlog, Stint, play_backlog
from sfsim.runs.shards import BATCH_SECONDS, LARGEST_BATCH, paced
from sfsim.runs.workers import Job, Watch

_LONGEST_BATCH_SECONDS = 2.0


def tally_plans(plans: Sequence[Plan], tally: Tally, compute: Compute, label: str) -> Any:
    """The total of a tally that takes a part of each plan. One worker plays a deal in them all."""
    compute.connect()
    engines = compiling(lambda: open_engines(plans))
    workers = compute.workers(Job(partial(_play_stint, engines, tally), engines.check))
    total = None

    def keep(sums: Any) -> None:
        nonlocal total
        total = add_tallies(total, sums)

    with (
        compute.progress.task(label, sum(plan.games for plan in plans)) as advance,
        deferred_interrupt() as interrupted,
    ):
        play_backlog(Backlog(max(map(_deals, plans))), workers, keep, advance, interrupted)
    return total


def _play_stint(engines: Engines, tally: Tally, stint: Stint, watch: Watch) -> tuple[int, Any]:
    """The stint is of deals, since plans may differ in their games per deal."""
    deals, seconds = stint
    deadline = time.monotonic() + seconds
    played, sums = 0, None
    with suppress(CancelledError):
        for batch in _batches(deals, engines.plans):
            sides = zip(engines.engines, engines.plans, strict=True)
            parts = (_play(*side, batch, watch) for side in sides)
            sums = add_tallies(sums, tally_parts(tally, *parts))
            played += len(batch)
            if time.monotonic() > deadline:
                break
    return played, sums


def _batches(deals: range, plans: Sequence[Plan]) -> Iterator[range]:
    """Each plan has all the deals of a batch, or none."""
    sizes = [plan.lineup.games_per_deal for plan in plans]
    largest = min(LARGEST_BATCH // max(sizes), MOST_GAMES_AT_ONCE // sum(sizes))
    seconds = min(BATCH_SECONDS * len(plans), _LONGEST_BATCH_SECONDS)
    for span in cut(deals, map(_deals, plans)):
        yield from paced(span, 1, largest, seconds)


def _play(engine: Engine, plan: Plan, deals: range, watch: Watch) -> Part | None:
    if watch.stop.is_set():
        raise CancelledError
    if deals.start >= _deals(plan):
        return None
    games = games_of(deals, plan.lineup)
    batch, with_draws = plan.lineup.batch(plan.seed, games), DRAWS in plan.stored_tables(engine)
    rows = play_batch(engine, batch, watch.stop, with_draws=with_draws)
    watch.count(len(games))
    return played_part(engine, plan, games, rows)


def _deals(plan: Plan) -> int:
    return plan.games // plan.lineup.games_per_deal
