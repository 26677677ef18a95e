"""Who plays the shards. Here, threads of this process; see also `cluster`."""

from abc import ABC, abstractmethod
from concurrent.futures import Future
from threading import Event, Lock

from sfsim.games.interface import Engine
from sfsim.runs.background import in_background
from sfsim.runs.plan import Plan
from sfsim.runs.shards import Shard, play_shard


class Workers(ABC):
    """Plays shards of one plan."""

    played = 0  # games so far, for the progress bar

    @abstractmethod
    def capacity(self) -> int:
        """How many shards should be under way at once. It is asked again and again."""

    @abstractmethod
    def submit(self, games: range, seconds: float) -> Future[Shard]:
        """Start a shard, which may end early: see `play_shard`."""

    @abstractmethod
    def stop(self) -> None:
        """End the shards under way soon, with the games that they have if that is possible."""


class Threads(Workers):
    def __init__(self, engine: Engine, plan: Plan, threads: int) -> None:
        self._engine, self._plan, self._threads = engine, plan, threads
        self._stop, self._counting = Event(), Lock()

    def capacity(self) -> int:
        return self._threads

    def submit(self, games: range, seconds: float) -> Future[Shard]:
        return in_background(lambda: self._play(games, seconds))

    def stop(self) -> None:
        self._stop.set()

    def _play(self, games: range, seconds: float) -> Shard:
        return play_shard(self._engine, self._plan, games, seconds, self._stop, self._count)

    def _count(self, games: int) -> None:
        with self._counting:
            self.played += games
