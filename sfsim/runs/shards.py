"""Playing one shard: consecutive games in, one Parquet file per table out."""

import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from sfsim.games.columns import DRAWS
from sfsim.games.interface import Engine, Rows
from sfsim.games.play import play_batch
from sfsim.runs.engines import Engines
from sfsim.runs.parts import Tally, add_tallies, played_part, tally_parts
from sfsim.runs.plan import Plan
from sfsim.runs.schedule import Stint
from sfsim.runs.workers import Job, Watch

BATCH_SECONDS = 0.2
LARGEST_BATCH = 8192  # Python's share of a game falls with the size of its batch
_FASTEST_GROWTH = 16


@dataclass(frozen=True)
class Shard:
    games: range
    files: dict[str, bytes]  # by table
    sums: Any = None  # the tally of these games, if one was asked for


def payload_bytes(file: bytes) -> int:
    """The size of a Parquet file without its footer: the part that grows with the games."""
    return len(file) - int.from_bytes(file[-8:-4], "little")


def shard_job(
    engine: Engine, plan: Plan, signature: str, tally: Tally | None
) -> Job[Stint, tuple[int, Shard]]:
    engines = Engines([plan], [engine], [signature])
    return Job(partial(play_shard, engines, tally), engines.check)


def play_shard(
    engines: Engines, tally: Tally | None, stint: Stint, watch: Watch
) -> tuple[int, Shard]:
    """Play from the start of the stint until it is done, time is up, or it is stopped."""
    from sfsim.runs.encoding import TableEncoder  # which loads pyarrow

    (engine,), (plan,), (games, seconds) = engines.engines, engines.plans, stint
    deadline = time.monotonic() + seconds
    names = [bot.name for bot in plan.lineup.bots]
    encoders = {t: TableEncoder(engine.all_tables[t], names) for t in plan.stored_tables(engine)}
    played, sums = 0, None
    with suppress(CancelledError):
        for batch, rows in play_batches(engine, plan, games, watch.stop):
            for table, encoder in encoders.items():
                encoder.add(rows[table], batch.start)
            if tally is not None:
                sums = add_tallies(sums, tally_parts(tally, played_part(engine, plan, batch, rows)))
            played += len(batch)
            watch.count(len(batch))
            if time.monotonic() > deadline or watch.stop.is_set():
                break
    files = {table: encoder.finish() for table, encoder in encoders.items()}
    return played, Shard(games[:played], files, sums)


def play_batches(
    engine: Engine, plan: Plan, games: range, stop: Event | None = None
) -> Iterator[tuple[range, Rows]]:
    with_draws = DRAWS in plan.stored_tables(engine)
    for batch in paced(games, plan.lineup.games_per_deal, LARGEST_BATCH, BATCH_SECONDS):
        yield (
            batch,
            play_batch(engine, plan.lineup.batch(plan.seed, batch), stop, with_draws=with_draws),
        )


def paced(span: range, step: int, largest: int, seconds: float) -> Iterator[range]:
    """The span in batches of whole steps, sized as it goes so that each takes about `seconds`."""
    size = 1
    while span:
        batch, began = span[: size + -size % step], time.perf_counter()
        yield batch
        growth = min(seconds / (time.perf_counter() - began + 1e-9), _FASTEST_GROWTH)
        size = max(1, min(int(len(batch) * growth), largest))
        span = span[len(batch) :]
