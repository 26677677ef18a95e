"""Playing shards on a Dask cluster. Each comes back as bytes, and only the client writes."""

import asyncio
import time
from concurrent.futures import CancelledError, Future, wait
from pkgutil import resolve_name

import distributed

from sfsim.errors import InputError, PlayError
from sfsim.runs import remote
from sfsim.runs.background import in_background, outcome_of
from sfsim.runs.connection import VERSION, connect, version_fault
from sfsim.runs.plan import Plan
from sfsim.runs.progress import Progress
from sfsim.runs.shards import Shard
from sfsim.runs.workers import Workers

PATIENCE_SECONDS = 60  # with a cluster that has no worker, or a scheduler that says nothing
_SECONDS_BETWEEN_COUNTS = 1.0
_SECONDS_BEFORE_A_NOTICE = 5.0
_SHARDS_PER_THREAD = 2  # one being played and one waiting, so that no thread waits on the network
_BYTES_IN_FLIGHT = 400 << 20  # if the disk falls behind, all of them end up in this process
_USUAL_SHARD_BYTES = 8 << 20


class Cluster(Workers):
    """Dask plays a lost worker's shards again elsewhere, which gives the same games."""

    def __init__(self, address: str, plan: Plan, signature: str, progress: Progress) -> None:
        self._address, self._progress = address, progress
        self._client = connect(address)
        self._job = remote.make_job(plan, signature)
        self._under_way: set[Future[Shard]] = set()
        self._largest_shard = 0
        checking = in_background(self._check_workers)
        if not wait([checking], _SECONDS_BEFORE_A_NOTICE).done:
            progress.notice("Waiting for the workers to compile, which each machine does once.")
        try:
            self._threads = outcome_of(checking)
        except OSError:
            raise self._lost_scheduler() from None
        self._counting: Future[int] | None = None
        self._counted = self._last_had_workers = time.monotonic()
        self._tell_if_deserted()

    def capacity(self) -> int:
        self._follow_workers()
        affordable = _BYTES_IN_FLIGHT // (self._largest_shard or _USUAL_SHARD_BYTES)
        # Never 0: a waiting task is what makes an adaptive cluster start workers.
        return max(1, min(self._threads * _SHARDS_PER_THREAD, affordable))

    def submit(self, games: range, seconds: float) -> Future[Shard]:
        if self._client.status != "running":
            raise self._lost_scheduler()
        task = self._client.submit(remote.play_job, self._job, games, seconds, pure=False)
        loop = self._client.loop.asyncio_loop  # type: ignore[union-attr]
        shard = asyncio.run_coroutine_threadsafe(self._fetch(task), loop)
        self._under_way.add(shard)
        shard.add_done_callback(self._under_way.discard)
        return shard

    def stop(self) -> None:
        for shard in list(self._under_way):
            shard.cancel()

    async def _fetch(self, task: distributed.Future) -> Shard:
        try:
            shard: Shard = await task
        except (InputError, PlayError):
            raise
        except (CancelledError, distributed.comm.CommClosedError):
            raise self._lost_scheduler() from None
        except Exception as error:
            died = isinstance(error, distributed.KilledWorker)
            cause = "one worker after another died playing it" if died else repr(error)
            raise PlayError(f"A shard failed: {cause}. See the workers' logs.") from error
        finally:
            task.release()
        self.played += len(shard.games)
        self._largest_shard = max(self._largest_shard, sum(map(len, shard.files.values())))
        return shard

    def _check_workers(self) -> int:
        """Refuse unfit workers before any plays, and count the threads. The dead are not unfit."""
        versions = self._client.run(resolve_name, VERSION, on_error="return")
        faults = {
            worker: fault
            for worker, found in versions.items()
            if not isinstance(found, OSError) and (fault := version_fault(found))
        }
        if not faults:
            answers = self._client.run(remote.get_ready, self._job, on_error="return")
            faults = {
                worker: str(error) if isinstance(error, InputError) else f"failed: {error!r}"
                for worker, error in answers.items()
                if error is not None and not isinstance(error, OSError)
            }
        if faults:
            raise remote.refusal(faults, self._job)
        return self._count_threads()

    def _count_threads(self) -> int:
        return int(sum(self._client.nthreads().values()))

    def _follow_workers(self) -> None:
        """Notice workers coming and going, without ever waiting on the scheduler."""
        now = time.monotonic()
        if self._counting is None and now - self._counted >= _SECONDS_BETWEEN_COUNTS:
            self._counting, self._counted = in_background(self._count_threads), now
        elif self._counting is not None and self._counting.done():
            if self._counting.exception():
                raise self._lost_scheduler()
            had, self._threads, self._counting = self._threads, self._counting.result(), None
            if had:
                self._last_had_workers = now
                self._tell_if_deserted()
        elif self._counting is not None and now - self._counted > PATIENCE_SECONDS:
            raise self._lost_scheduler()
        if not self._threads and now - self._last_had_workers > PATIENCE_SECONDS:
            raise PlayError(
                f"The scheduler at {self._address} has had no worker for {PATIENCE_SECONDS} s. "
                f"Start some with: dask worker {self._address}"
            )

    def _tell_if_deserted(self) -> None:
        if not self._threads:
            self._progress.notice(
                f"The scheduler at {self._address} has no worker. "
                f"Waiting up to {PATIENCE_SECONDS} s for one."
            )

    def _lost_scheduler(self) -> PlayError:
        return PlayError(f"Lost the Dask scheduler at {self._address}.")
