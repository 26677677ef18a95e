"""What runs on a cluster's workers.

A job travels as plain data, so that a worker of another version gets far enough to say so.
"""

import asyncio
import pickle
from functools import lru_cache
from typing import Any

from distributed import get_worker

from sfsim.errors import InputError
from sfsim.runs.workers import Job, Watch
from sfsim.version import __version__

Packed = tuple[str, str, str, bytes]  # the client's version, a refusal's two ends, and the job


def pack(job: Job[Any, Any]) -> Packed:
    return __version__, job.check.heading, job.check.remedy, pickle.dumps(job)


async def get_ready(packed: Packed) -> None:
    """Compile and check a job, on a thread so that the worker keeps answering meanwhile."""
    await asyncio.to_thread(_open_job, packed)


def do_task(packed: Packed, task: bytes) -> tuple[int, bytes]:
    """The games played and the outcome. Both ways pickled, so that Dask never looks inside."""
    try:
        job = _open_job(packed)
    except InputError as fault:  # a worker that joined after the job began
        raise refusal({get_worker().address: str(fault)}, packed) from None
    watch = Watch()
    outcome = job.work(pickle.loads(task), watch)
    return watch.played, pickle.dumps(outcome, pickle.HIGHEST_PROTOCOL)


def refusal(faults: dict[str, str], packed: Packed) -> InputError:
    _, heading, remedy, _ = packed
    listed = [f"  {worker} {fault}" for worker, fault in sorted(faults.items())]
    return InputError("\n".join([heading, *listed, remedy]))


@lru_cache(maxsize=8)
def _open_job(packed: Packed) -> Job[Any, Any]:
    version, _, _, pickled = packed
    if version != __version__:
        raise InputError(f"has sfsim {__version__}")
    try:
        job: Job[Any, Any] = pickle.loads(pickled)
        if job.check.prepare is not None:
            job.check.prepare()
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"could not set the work up. {type(error).__name__}: {error}") from None
    return job
