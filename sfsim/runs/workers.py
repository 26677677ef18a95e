"""Who does a job's tasks. Here, threads of this process; see also `cluster`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Event, Lock
from typing import Generic, TypeVar

from sfsim.runs.background import in_background

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


class Watch:
    """Lets tasks count their games, and hear that they should end soon."""

    def __init__(self) -> None:
        self.stop, self.played = Event(), 0
        self._counting = Lock()

    def count(self, games: int) -> None:
        with self._counting:
            self.played += games


@dataclass(frozen=True)
class Check:
    """What each worker of a cluster does once, before its first task of a job.

    `prepare` may take long. Its InputError says what is wrong with the worker: "has no X".
    """

    prepare: Callable[[], object] | None = None
    heading: str = "Some workers cannot do this work:"
    remedy: str = "Give them the same installation as this one and restart them, or stop them."


@dataclass(frozen=True)
class Job(Generic[Task, Outcome]):
    """For a cluster, the job, its tasks and their outcomes must be picklable."""

    work: Callable[[Task, Watch], Outcome]
    check: Check


class Workers(ABC, Generic[Task, Outcome]):
    """Does the tasks of one job."""

    def __init__(self) -> None:
        self.watch = Watch()

    @abstractmethod
    def capacity(self) -> int:
        """How many tasks should be under way at once. It is asked again and again."""

    @abstractmethod
    def submit(self, task: Task) -> Future[Outcome]: ...

    def stop(self) -> None:
        """End the tasks under way soon, with what they have if that is possible."""
        self.watch.stop.set()


class Threads(Workers[Task, Outcome]):
    def __init__(self, job: Job[Task, Outcome], threads: int) -> None:
        super().__init__()
        self._job, self._threads = job, threads

    def capacity(self) -> int:
        return self._threads

    def submit(self, task: Task) -> Future[Outcome]:
        return in_background(lambda: self._job.work(task, self.watch))
