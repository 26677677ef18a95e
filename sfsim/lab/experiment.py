"""What an experiment holds fixed while it changes the rules: bots, player counts and seed."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

import polars as pl

from sfsim.bots.catalogue import DEFAULT_BOT
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.compute import Compute
from sfsim.runs.lineup import BotSource, Lineup, make_lineup
from sfsim.runs.plan import choose_seed, make_plan
from sfsim.runs.play import play_run
from sfsim.runs.progress import Advance, Progress
from sfsim.runs.stored import StoredRun
from sfsim.stats.comparison import compare_runs
from sfsim.text.wording import listed


@dataclass(frozen=True)
class Experiment:
    lineups: Mapping[int, Lineup]  # by player count
    seed: int
    compute: Compute

    @classmethod
    def prepare(
        cls,
        edition: Edition,
        bots: BotSource | Sequence[BotSource] | None = None,
        players: int | Iterable[int] | None = None,
        *,
        seed: int | None = None,
        rotate: bool = True,
        compute: Compute | None = None,
    ) -> Self:
        counts = list(players) if isinstance(players, Iterable) else [players]
        lineups = [
            make_lineup(edition, bots or DEFAULT_BOT, count, "rotated" if rotate else "pinned")
            for count in counts or [None]
        ]
        by_count = {lineup.players: lineup for lineup in lineups}
        return cls(dict(sorted(by_count.items())), choose_seed(seed), compute or Compute())

    @property
    def counts(self) -> list[int]:
        return list(self.lineups)

    def describe(self) -> str:
        first, *others = self.lineups.values()
        at_all = f"{first.names[0]} with {listed(self.counts)} players"
        return f"{at_all if others else first.describe()}, seed {self.seed}"

    def check(self, edition: Edition, name: str) -> None:
        """Refuse, under its name, an edition that cannot be played at every count."""
        try:
            for players in self.counts:
                edition.check(players)
        except InputError as error:
            raise InputError(f"{name} cannot be played. {error}") from None

    def reseeded(self, purpose: str) -> Self:
        """The same experiment on other deals, which the seed and the purpose decide."""
        digest = hashlib.sha256(f"{self.seed} {purpose}".encode()).digest()
        return replace(self, seed=int.from_bytes(digest[:6]))

    @contextmanager
    def stage(self, label: str, games: int) -> Iterator[Self]:
        """The same experiment, with all its runs under one progress bar."""
        with self.compute.progress.task(label, games) as advance:
            yield self.without_bars(advance)

    def without_bars(self, advance: Advance = lambda games: None) -> Self:
        """The same experiment, whose runs tell `advance` their games in all and show no bar."""
        progress = _Stage(self.compute.progress, advance)
        return replace(self, compute=replace(self.compute, progress=progress))

    def play(
        self, edition: Edition, players: int, games: int, tables: Sequence[str] = ()
    ) -> StoredRun:
        lineup = self.lineups[players]
        bots = [lineup.bots[seat] for seat in lineup.seats]
        plan = make_plan(
            edition, bots, games, seed=self.seed, seating=lineup.seating, tables=tables
        )
        return play_run(plan, compute=self.compute)

    def play_against(
        self, baseline: Edition, variants: Sequence[Edition], games: Mapping[int, int], label: str
    ) -> list[pl.DataFrame]:
        """Each variant's changes at every count, not yet judged. `games` is by player count."""
        changes: list[list[pl.DataFrame]] = [[] for _ in variants]
        runs = 1 + sum(variant != baseline for variant in variants)
        with self.stage(label, runs * sum(games.values())) as staged:
            for players in self.counts:
                with staged.play(baseline, players, games[players], ["tickets"]) as before:
                    for found, variant in zip(changes, variants, strict=True):
                        if variant == baseline:
                            found.append(compare_runs(before, before))
                            continue
                        with staged.play(variant, players, games[players], ["tickets"]) as after:
                            found.append(compare_runs(before, after))
        return [pl.concat(found) for found in changes]


class _Stage(Progress):
    """Counts the games of one run after another as one task."""

    def __init__(self, outer: Progress, advance: Advance) -> None:
        self._outer, self._advance, self._done = outer, advance, 0

    def notice(self, text: str) -> None:
        self._outer.notice(text)

    @contextmanager
    def task(self, label: str, total: int, done: int = 0, unit: str = "games") -> Iterator[Advance]:
        yield lambda played: self._advance(self._done + played)
        self._done += total
