"""Searching rule keys: keep trying the smallest change that might still meet the goal."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from sfsim.editions.model import Edition
from sfsim.editions.variants import Variant
from sfsim.errors import InputError
from sfsim.lab.rule_ranges import Dial
from sfsim.lab.tuning.candidates import Candidates, Settings
from sfsim.lab.tuning.surrogate import predict
from sfsim.lab.tuning.trials import Floats, Trial, Trials

_AIM = 0.85  # of the tolerance, which leaves room for the final interval
# Chances of meeting the goal.
_HOPELESS, _LONG_SHOT, _WORTH_A_TRY, _CONVINCING = 1e-9, 0.03, 0.2, 0.85
_FEWEST_REPEATS, _MOST_REPEATS = 3, 5  # one good trial among many is often luck
_TRIALS_FOR_EACH_COUNT = 30
_PROBE_SHARE = 0.5  # of a trial's games
MORE_STALLS = 0.01
_AS_NEAR = 0.15  # of the tolerance


class RuleSearch:
    def __init__(self, edition: Edition, dials: Sequence[Dial], trials: Trials) -> None:
        self._edition, self._trials = edition, trials
        self._candidates = Candidates(edition, dials)
        self._tables: dict[int, _Table] = {}

    def best(self, counts: Sequence[int]) -> Variant:
        for players in counts:
            if players not in self._tables:
                self._tables[players] = _Table(self._candidates, players, self._trials)
        found = self._search([self._tables[players] for players in counts])
        settings = self._candidates.felt_by(self._candidates.settings[found], max(counts))
        rules = self._candidates.edition(settings).rules
        return Variant("", rules={k: v for k, v in rules.items() if v != self._edition.rules[k]})

    def _search(self, tables: Sequence["_Table"]) -> int:
        """Once a change convinces, the trials left go to smaller ones that still have a chance."""
        is_open, found = np.ones(len(self._candidates.settings), bool), None
        stop = self._trials.count + _TRIALS_FOR_EACH_COUNT * len(tables)
        while True:
            chances = np.prod([table.chances for table in tables], axis=0) * is_open
            if chances.max() < (_HOPELESS if found is None else _LONG_SHOT):
                break
            pick = int((chances >= min(_WORTH_A_TRY, chances.max())).argmax())
            table = _next_table(tables, pick, chances[pick] >= _CONVINCING)
            if table is None:
                found, is_open[pick:] = pick, False
            elif self._trials.count >= stop:
                break
            elif table.repeats(pick) < _MOST_REPEATS:
                table.attempt(pick)
            else:
                is_open[pick] = False  # too near the limit to tell
        return self._nearest(tables, stop) if found is None else found

    def _nearest(self, tables: Sequence["_Table"], stop: int) -> int:
        """The smallest change among those that come about as near as any. It has been tried.

        While trials are left, doubt counts in a candidate's favour; at the end, against it.
        """
        hopeful = True
        while True:
            hopeful = hopeful and self._trials.count < stop
            worst = np.array(
                [t.worst_misses + (-t.doubts if hopeful else t.doubts) for t in tables]
            )
            overall = worst.max(axis=0)
            pick = int((overall <= overall.min() + _AS_NEAR).argmax())
            untried = [at for at, table in enumerate(tables) if not table.repeats(pick)]
            if untried:
                tables[max(untried, key=lambda at: worst[at, pick])].attempt(pick)
            elif hopeful:
                hopeful = False
            else:
                return pick


def _next_table(tables: Sequence["_Table"], pick: int, convinces: bool) -> "_Table | None":
    """Where a candidate is likeliest to fail. None once it convinces and has held everywhere."""
    wanted = _FEWEST_REPEATS if convinces else 1
    untried = [table for table in tables if table.repeats(pick) < wanted]
    doubtful = min(tables, key=lambda table: table.chances[pick])
    if convinces or (untried and doubtful.repeats(pick) > 1):
        return min(untried, key=lambda table: table.chances[pick], default=None)
    return doubtful


class _Table:
    """What is known of every candidate at one player count."""

    chances: Floats
    worst_misses: Floats
    doubts: Floats

    def __init__(self, candidates: Candidates, players: int, trials: Trials) -> None:
        self._candidates, self._players, self._trials = candidates, players, trials
        felt = np.ascontiguousarray(candidates.felt_by(candidates.settings, players))
        as_bytes = felt.view(f"V{felt.strides[0]}").ravel()
        _, first, self._alike = np.unique(as_bytes, return_index=True, return_inverse=True)
        self._distinct = felt[first]
        self._features = candidates.features(self._distinct, players)
        self._barred = np.zeros(len(first), bool)
        self._repeats: Counter[bytes] = Counter()
        self._tried: list[Settings] = []
        self._results: list[Trial] = []
        for probe in candidates.probes():
            if np.array_equal(probe, candidates.felt_by(probe, players)):
                self._play(probe, _PROBE_SHARE)
        self._learn()

    def repeats(self, candidate: int) -> int:
        return self._repeats[self._distinct[self._alike[candidate]].tobytes()]

    def attempt(self, candidate: int) -> None:
        settings = self._distinct[self._alike[candidate]]
        self._repeats[settings.tobytes()] += 1
        if self._play(settings, 1):
            self._learn()
        else:
            self._publish()

    def _play(self, settings: Settings, share_of_games: float) -> bool:
        """Rules that cannot be played, or that stall more games, are barred instead."""
        edition = self._candidates.edition(settings)
        try:
            edition.check(self._players)
        except InputError:
            trial = None
        else:
            trial = self._trials.play(edition, self._players, share_of_games)
        if trial is None or (
            settings.any() and trial.stalls > self._results[0].stalls + MORE_STALLS
        ):
            self._barred |= (self._distinct == settings).all(axis=1)
            return False
        self._tried.append(settings)
        self._results.append(trial)
        return True

    def _learn(self) -> None:
        tried = self._candidates.features(np.array(self._tried), self._players)
        misses, doubt = predict(tried, self._results, self._features)
        inside = ndtr((_AIM - misses) / doubt[:, None]) - ndtr((-_AIM - misses) / doubt[:, None])
        self._chances, self._worst = inside.prod(axis=1), np.abs(misses).max(axis=1)
        self.doubts = doubt[self._alike]
        self._publish()

    def _publish(self) -> None:
        self.chances = np.where(self._barred, 0, self._chances)[self._alike]
        self.worst_misses = np.where(self._barred, np.inf, self._worst)[self._alike]
