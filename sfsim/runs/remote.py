"""What runs on a cluster's workers. They read and write no file of the run.

A job is plain data, so that a worker of another version gets far enough to say so.
"""

import asyncio
import pickle
from functools import lru_cache

from distributed import get_worker

from sfsim.errors import InputError
from sfsim.games.interface import Engine
from sfsim.games.python_bot import load_class
from sfsim.games.registry import open_engine
from sfsim.runs.plan import Plan
from sfsim.runs.shards import Shard, play_shard
from sfsim.runs.signature import behaviour_signature
from sfsim.version import __version__

Job = tuple[str, str, bytes]  # the client's version and signature, and the pickled plan


def make_job(plan: Plan, signature: str) -> Job:
    """The plan holds the whole edition and the text of users' bots."""
    return __version__, signature, pickle.dumps(plan)


async def get_ready(job: Job) -> None:
    """Compile and check a job, on a thread so that the worker keeps answering meanwhile."""
    await asyncio.to_thread(_open_job, job)


def play_job(job: Job, games: range, seconds: float) -> Shard:
    try:
        engine, plan = _open_job(job)
    except InputError as fault:  # a worker that joined after the run began
        raise refusal({get_worker().address: str(fault)}, job) from None
    return play_shard(engine, plan, games, seconds)


def refusal(faults: dict[str, str], job: Job) -> InputError:
    listed = [f"  {worker} {fault}" for worker, fault in sorted(faults.items())]
    heading = f"Some workers cannot play as this sfsim ({job[0]}, signature {job[1]}) does:"
    remedy = "Give them the same installation as this one and restart them, or stop them."
    return InputError("\n".join([heading, *listed, remedy]))


@lru_cache(maxsize=8)
def _open_job(job: Job) -> tuple[Engine, Plan]:
    version, signature, pickled = job
    if version != __version__:
        raise InputError(f"has sfsim {__version__}")
    try:
        plan: Plan = pickle.loads(pickled)
        engine = open_engine(plan.edition, plan.lineup.players)
        own = behaviour_signature(engine, plan.lineup)
        for bot in plan.lineup.python_bots:
            load_class(bot)
    except Exception as error:
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"could not set the games up. {kind}{error}") from None
    if own != signature:
        raise InputError(f"has the behaviour signature {own}")
    return engine, plan
