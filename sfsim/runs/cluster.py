"""Doing a job's tasks on a Dask cluster."""

import asyncio
import pickle
import time
from concurrent.futures import CancelledError, Future, wait
from pkgutil import resolve_name

import distributed

from sfsim.errors import InputError, PlayError
from sfsim.runs import remote
from sfsim.runs.background import POLL_SECONDS, in_background
from sfsim.runs.census import Census
from sfsim.runs.connection import VERSION, connect, lost_scheduler, version_fault
from sfsim.runs.progress import Progress
from sfsim.runs.workers import Job, Outcome, Task, Workers

_SECONDS_BEFORE_A_NOTICE = 5.0
_TASKS_PER_THREAD = 2  # one being done and one waiting, so that no thread waits on the network
_BYTES_IN_FLIGHT = 400 << 20  # if the disk falls behind, all of them end up in this process
_USUAL_OUTCOME_BYTES = 8 << 20


class Cluster(Workers[Task, Outcome]):
    """Dask does a lost worker's tasks again elsewhere, so a task must be safe to repeat."""

    def __init__(self, address: str, job: Job[Task, Outcome], progress: Progress) -> None:
        super().__init__()
        self._address, self._client = address, connect(address)
        self._job = remote.pack(job)
        self._census = Census(address, self._client, progress)
        self._under_way: set[Future[Outcome]] = set()
        self._largest_outcome = 0
        self._wait_for_check(progress)

    def capacity(self) -> int:
        affordable = _BYTES_IN_FLIGHT // (self._largest_outcome or _USUAL_OUTCOME_BYTES)
        # Never 0: a waiting task is what makes an adaptive cluster start workers.
        return max(1, min(self._census.threads() * _TASKS_PER_THREAD, affordable))

    def submit(self, task: Task) -> Future[Outcome]:
        if self._client.status != "running":
            raise lost_scheduler(self._address)
        sent = self._client.submit(remote.do_task, self._job, pickle.dumps(task), pure=False)
        loop = self._client.loop.asyncio_loop  # type: ignore[union-attr]
        outcome = asyncio.run_coroutine_threadsafe(self._fetch(sent), loop)
        self._under_way.add(outcome)
        outcome.add_done_callback(self._under_way.discard)
        return outcome

    def stop(self) -> None:
        for outcome in list(self._under_way):
            outcome.cancel()

    async def _fetch(self, sent: distributed.Future) -> Outcome:
        try:
            played, pickled = await sent
        except (InputError, PlayError):
            raise
        except (CancelledError, distributed.comm.CommClosedError):
            raise lost_scheduler(self._address) from None
        except Exception as error:
            died = isinstance(error, distributed.KilledWorker)
            cause = "one worker after another died on it" if died else repr(error)
            raise PlayError(f"A task failed: {cause}. See the workers' logs.") from error
        finally:
            sent.release()
        self.watch.count(played)
        self._largest_outcome = max(self._largest_outcome, len(pickled))
        outcome: Outcome = pickle.loads(pickled)
        return outcome

    def _wait_for_check(self, progress: Progress) -> None:
        """For as long as the workers take, provided that the scheduler keeps answering."""
        checking, began, has_spoken = in_background(self._check_workers), time.monotonic(), False
        while wait([checking], POLL_SECONDS).not_done:
            self._census.threads()
            if not has_spoken and time.monotonic() - began > _SECONDS_BEFORE_A_NOTICE:
                has_spoken = True
                progress.notice("Waiting for the workers to compile, which each machine does once.")
        try:
            self._census.note(checking.result())
        except OSError:
            raise lost_scheduler(self._address) from None

    def _check_workers(self) -> int:
        """Refuse unfit workers before any works, and count the threads. The dead are not unfit."""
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
        return self._census.count()
