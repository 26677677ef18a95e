"""Sharing tasks, or a run's missing games, among workers.

A shard ends at its last game or when its time is up, and what is left of it is shared out again.
So slow bots save as often as quick ones and keep every core busy, with no guess at their speed.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from threading import Event

from sfsim.runs.background import POLL_SECONDS
from sfsim.runs.progress import Advance
from sfsim.runs.workers import Outcome, Task, Workers

Stint = tuple[range, float]  # what to play, and for how many seconds at most

LARGEST_SHARD = 50_000
_SHORTEST_SECONDS, _LONGEST_SECONDS = 4.0, 30.0
_SHARE_OF_ELAPSED = 0.1
_SECONDS_TO_STOP = 1.0


def in_order(workers: Workers[Task, Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
    """Each task's outcome. Workers run only so far ahead of a slow task, which bounds memory."""
    waiting, begun = iter(tasks), deque[Future[Outcome]]()
    try:
        while True:
            capacity = workers.capacity()
            busy = [future for future in begun if not future.done()]
            room = max(0, min(capacity - len(busy), 2 * capacity - len(begun)))
            started = [workers.submit(task) for task in islice(waiting, room)]
            begun.extend(started)
            if not begun:
                return
            if begun[0].done():
                yield begun.popleft().result()
            else:
                wait([*busy, *started], POLL_SECONDS, FIRST_COMPLETED)
    finally:
        workers.stop()


class Backlog:
    """The games that are neither finished nor under way. They are taken `step` at a time."""

    def __init__(self, games: int, finished: Iterable[range] = (), step: int = 1) -> None:
        ordered = sorted(finished, key=lambda span: span.start)
        starts = [0, *(span.stop for span in ordered)]
        stops = [*(span.start for span in ordered), games]
        self._gaps = [gap for gap in map(range, starts, stops) if gap]
        self._step = step
        self._at_first = len(self)

    def __len__(self) -> int:
        return sum(map(len, self._gaps))

    def take(self, workers: int, idle: int) -> range:
        """The next shard, sized so that all the workers finish together."""
        rounds = math.ceil(self._at_first / (workers * LARGEST_SHARD))
        size = math.ceil(min(self._at_first / (workers * rounds), len(self) / idle))
        gap = self._gaps.pop(0)
        taken = gap[: size + -size % self._step]
        self.put_back(gap[len(taken) :])
        return taken

    def put_back(self, games: range) -> None:
        if games:
            self._gaps = sorted([*self._gaps, games], key=lambda gap: gap.start)


def play_backlog(
    backlog: Backlog,
    workers: Workers[Stint, tuple[int, Outcome]],
    keep: Callable[[Outcome], None],
    advance: Advance,
    interrupted: Event,
) -> None:
    """Play until the backlog is empty or `interrupted` is set.

    A worker returns how much of its stint it played, and what came of that, which goes to `keep`.
    """
    began = time.monotonic()
    under_way: dict[Future[tuple[int, Outcome]], range] = {}

    def hand_out() -> None:
        seconds = (time.monotonic() - began) * _SHARE_OF_ELAPSED
        seconds = min(max(seconds, _SHORTEST_SECONDS), _LONGEST_SECONDS)
        capacity = workers.capacity()
        while backlog and len(under_way) < capacity:
            games = backlog.take(capacity, capacity - len(under_way))
            under_way[workers.submit((games, seconds))] = games

    def keep_all(results: Iterable[tuple[int, Outcome]]) -> None:
        for played, outcome in results:
            if played:
                keep(outcome)

    try:
        hand_out()
        while under_way and not interrupted.is_set():
            done = wait(under_way, POLL_SECONDS, FIRST_COMPLETED).done
            results = [future.result() for future in done]
            for future, (played, _) in zip(done, results, strict=True):
                backlog.put_back(under_way.pop(future)[played:])
            hand_out()  # before the disk is waited for
            keep_all(results)
            advance(workers.watch.played)
    finally:
        workers.stop()
        done = wait(under_way, _SECONDS_TO_STOP).done
    keep_all(f.result() for f in done if not f.cancelled() and not f.exception())
