"""Playing one shard: consecutive games in, one Parquet file per table out."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

from sfsim.games.interface import Engine, Rows
from sfsim.games.play import play_batch
from sfsim.runs.plan import Plan, whole_deals

_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 2048
_FASTEST_GROWTH = 16


@dataclass(frozen=True)
class Shard:
    games: range
    files: dict[str, bytes]  # by table


def play_shard(
    engine: Engine,
    plan: Plan,
    games: range,
    seconds: float,
    stop: Event | None = None,
    count: Callable[[int], None] = lambda games: None,
) -> Shard:
    """Play from the start of `games` until they are done, time is up, or `stop` is set."""
    from sfsim.runs.parquet.table import TableEncoder  # which loads the compiler

    deadline = time.monotonic() + seconds
    names = [bot.name for bot in plan.lineup.bots]
    encoders = {t: TableEncoder(engine.tables[t], names) for t in plan.stored_tables(engine)}
    reached = games.start
    with suppress(CancelledError):
        for batch, rows in play_batches(engine, plan, games, stop):
            for table, encoder in encoders.items():
                encoder.add(rows[table], batch.start)
            reached = batch.stop
            count(len(batch))
            if time.monotonic() > deadline or (stop is not None and stop.is_set()):
                break
    files = {table: encoder.finish() for table, encoder in encoders.items()}
    return Shard(range(games.start, reached), files)


def play_batches(
    engine: Engine, plan: Plan, games: range, stop: Event | None = None
) -> Iterator[tuple[range, Rows]]:
    """Play whole deals in batches, sized as it goes so that each takes a moment."""
    size = 1
    while games:
        batch = games[: whole_deals(size, plan.lineup)]
        began = time.perf_counter()
        rows = play_batch(engine, plan.lineup.batch(plan.seed, batch), stop)
        growth = min(_BATCH_SECONDS / (time.perf_counter() - began + 1e-9), _FASTEST_GROWTH)
        size = max(1, min(int(len(batch) * growth), _LARGEST_BATCH))
        games = games[len(batch) :]
        yield batch, rows
