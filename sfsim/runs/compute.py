"""Where games are played, and who is told about it."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sfsim.editions.keys import check_whole
from sfsim.errors import InputError
from sfsim.games.interface import Engine
from sfsim.runs.connection import check_address, connect
from sfsim.runs.plan import Plan
from sfsim.runs.progress import Progress

if TYPE_CHECKING:
    from sfsim.runs.workers import Workers

MAX_THREADS = 512


@dataclass(frozen=True)
class Compute:
    """By default, every usable core of this machine, in silence."""

    threads: int | None = None
    scheduler: str | None = None
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        if self.threads is not None:
            check_whole("threads", self.threads, 1, MAX_THREADS)
        if self.threads is not None and self.scheduler is not None:
            raise InputError(
                "--threads is for this machine and --scheduler for a cluster. Give only one."
            )
        if self.scheduler is not None:
            check_address(self.scheduler)

    @property
    def local_threads(self) -> int:
        return int(self.threads or usable_cores())

    def connect(self) -> None:
        """Reach the scheduler, if there is one, so that a wrong address is refused early."""
        if self.scheduler is not None:
            connect(self.scheduler)

    def workers(self, engine: Engine, plan: Plan, signature: str) -> "Workers":
        if self.scheduler is None:
            from sfsim.runs.workers import Threads

            return Threads(engine, plan, self.local_threads)
        from sfsim.runs.cluster import Cluster

        return Cluster(self.scheduler, plan, signature, self.progress)


def usable_cores() -> int:
    """The cores that this process may run on, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores or 1, math.ceil(int(quota) / int(period)))
    return cores or 1
