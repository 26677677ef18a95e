"""Following a cluster's workers, without ever waiting on its scheduler."""

import time
from concurrent.futures import Future

import distributed

from sfsim.errors import PlayError
from sfsim.runs import connection
from sfsim.runs.background import in_background
from sfsim.runs.progress import Progress

_SECONDS_BETWEEN_COUNTS = 1.0


class Census:
    """Counts the workers' threads every second, which also shows that the scheduler is alive."""

    def __init__(self, address: str, client: distributed.Client, progress: Progress) -> None:
        self._address, self._client, self._progress = address, client, progress
        self._threads: int | None = None
        self._counting: Future[int] | None = None
        self._answered = self._last_had_workers = time.monotonic()

    def threads(self) -> int:
        """The latest count. Raises PlayError if the scheduler is silent or deserted too long."""
        now, patience = time.monotonic(), connection.PATIENCE_SECONDS
        if self._counting is None:
            if now - self._answered >= _SECONDS_BETWEEN_COUNTS:
                # A spell in which nothing was asked is not the scheduler's silence.
                self._answered = now - _SECONDS_BETWEEN_COUNTS
                self._counting = in_background(self.count)
        elif self._counting.done() and not self._counting.exception():
            self.note(self._counting.result())
        elif now - self._answered > patience or self._client.status != "running":
            raise connection.lost_scheduler(self._address)
        elif self._counting.done():  # a busy scheduler lets a new connection time out
            self._counting = in_background(self.count)
        if self._threads == 0 and now - self._last_had_workers > patience:
            raise PlayError(
                f"The scheduler at {self._address} has had no worker for {patience} s. "
                f"Start some with: dask worker {self._address}"
            )
        return self._threads or 0

    def count(self) -> int:
        """Ask the scheduler, and wait for it."""
        return int(sum(self._client.nthreads().values()))

    def note(self, threads: int) -> None:
        self._counting, self._answered = None, time.monotonic()
        if self._threads != 0:
            self._last_had_workers = self._answered
            if not threads:
                self._progress.notice(
                    f"The scheduler at {self._address} has no worker. "
                    f"Waiting up to {connection.PATIENCE_SECONDS} s for one."
                )
        self._threads = threads
