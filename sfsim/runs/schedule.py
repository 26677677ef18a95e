"""Sharing a run's missing games among workers.

A shard ends at its last game or when its time is up, and what is left of it is shared out again.
So slow bots save as often as quick ones and keep every core busy, with no guess at their speed.
"""

import math
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Event

from sfsim.runs.background import POLL_SECONDS
from sfsim.runs.lineup import Lineup
from sfsim.runs.plan import whole_deals
from sfsim.runs.progress import Advance
from sfsim.runs.shards import Shard
from sfsim.runs.workers import Workers

LARGEST_SHARD = 50_000
_SHORTEST_SECONDS, _LONGEST_SECONDS = 4.0, 30.0
_SHARE_OF_ELAPSED = 0.1
_SECONDS_TO_STOP = 1.0


class Backlog:
    """The games that are neither finished nor under way."""

    def __init__(self, games: int, finished: Iterable[range], lineup: Lineup) -> None:
        ordered = sorted(finished, key=lambda span: span.start)
        starts = [0, *(span.stop for span in ordered)]
        stops = [*(span.start for span in ordered), games]
        self._gaps = [gap for gap in map(range, starts, stops) if gap]
        self._lineup = lineup
        self._at_first = len(self)

    def __len__(self) -> int:
        return sum(map(len, self._gaps))

    def take(self, workers: int, idle: int) -> range:
        """The next shard, sized so that all the workers finish together."""
        rounds = math.ceil(self._at_first / (workers * LARGEST_SHARD))
        size = math.ceil(min(self._at_first / (workers * rounds), len(self) / idle))
        gap = self._gaps.pop(0)
        taken = gap[: whole_deals(size, self._lineup)]
        self.put_back(gap[len(taken) :])
        return taken

    def put_back(self, games: range) -> None:
        if games:
            self._gaps = sorted([*self._gaps, games], key=lambda gap: gap.start)


def play_backlog(
    backlog: Backlog,
    workers: Workers,
    keep: Callable[[Shard], None],
    advance: Advance,
    interrupted: Event,
) -> None:
    """Play until the backlog is empty or `interrupted` is set, giving each shard to `keep`."""
    began = time.monotonic()
    under_way: dict[Future[Shard], range] = {}

    def hand_out() -> None:
        seconds = (time.monotonic() - began) * _SHARE_OF_ELAPSED
        seconds = min(max(seconds, _SHORTEST_SECONDS), _LONGEST_SECONDS)
        capacity = workers.capacity()
        while backlog and len(under_way) < capacity:
            games = backlog.take(capacity, capacity - len(under_way))
            under_way[workers.submit(games, seconds)] = games

    try:
        hand_out()
        while under_way and not interrupted.is_set():
            done = wait(under_way, POLL_SECONDS, FIRST_COMPLETED).done
            shards = [future.result() for future in done]
            for future, shard in zip(done, shards, strict=True):
                backlog.put_back(under_way.pop(future)[len(shard.games) :])
            hand_out()  # before the disk is waited for
            for shard in shards:
                if shard.games:
                    keep(shard)
            advance(workers.played)
    finally:
        workers.stop()
        done = wait(under_way, _SECONDS_TO_STOP).done
    for future in done:
        if not future.cancelled() and not future.exception() and future.result().games:
            keep(future.result())
