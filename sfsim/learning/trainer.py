"""Taking a course, a stage at a time.

Workers play a round with the latest network while this machine fits the round before. Each round
and each fit has its own seed, so the result does not depend on who does the work.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from sfsim.bots.board.network.file import Network, network_bytes
from sfsim.bots.board.network.records import DRAWS, TRAIT_COUNT
from sfsim.bots.board.network.weights import FIRST
from sfsim.compiled.records import Array
from sfsim.learning.course import Course
from sfsim.learning.fitting import Fitter, Samples, fresh_weights, join_samples
from sfsim.learning.lessons import Lesson, Pupil, School
from sfsim.runs.background import outcome_of
from sfsim.runs.compute import Compute
from sfsim.runs.workers import Check, Job, Watch

_FIRST_WEIGHTS, _LESSONS, _ORDER = range(3)  # what a generator is for
_THREADS_PER_FITTER, _MOST_FITTERS = 2, 4  # the others play meanwhile; a batch splits no further
_FIRST_TRAITS = 16  # that lanes had before there was a head

Task = tuple[Pupil, list[Lesson]]


class Trainer:
    def __init__(self, course: Course, compute: Compute) -> None:
        self.course, self._compute = course, compute
        self._seed = course.deals_seed
        self._school = School(course.syllabus, self._seed, dict(course.rivals))
        rows = self._school.layout.rows
        if course.parent is None:
            self._start = fresh_weights(len(rows), self._generator(_FIRST_WEIGHTS, 0))
        else:
            self._start = course.parent.weights_for(rows)
        fitters = min(max(compute.local_threads // _THREADS_PER_FITTER, 1), _MOST_FITTERS)
        self.fitter = Fitter(self._start, self._school.layout.trait_row, fitters)
        check = Check(partial(_play_one, self._school, self._tasks(0, 1)[0]))
        self._workers = compute.workers(Job(partial(_play, self._school), check))

    def try_out(self) -> None:
        """Play and fit one game, which compiles all that learning needs. Nothing is kept."""
        samples = _play_one(self._school, self._tasks(0, 1)[0])
        spare = Fitter(self._start, self._school.layout.trait_row)
        spare.fit(samples, 0.0, 1, self._generator(_ORDER, 0))

    def restore(self, state: Array) -> bool:
        """Go on from a checkpoint's state, if it fits. One from before the head lacks its rows."""
        lacking = self.fitter.state.shape[1] - state.shape[1]
        if lacking == (TRAIT_COUNT + DRAWS - _FIRST_TRAITS) * FIRST:
            at = (self._school.layout.trait_row + _FIRST_TRAITS) * FIRST
            state = np.insert(state, [at] * lacking, 0, axis=1)
        if fits := state.shape == self.fitter.state.shape:
            self.fitter.state[:] = state
        return fits

    def train(self, rounds: range, after_round: Callable[[int], None]) -> Array:
        """Returns the seats' and tickets' wins in these rounds."""
        unfitted: Samples | None = None
        shares = []
        with threadpool_limits(1, "blas"):  # more would only wait on each other
            try:
                for round_ in rounds:
                    playing = self._begin(round_)
                    if unfitted is not None:
                        self._fit(unfitted, round_ - 1)
                    unfitted = join_samples([outcome_of(task) for task in playing])
                    shares.append(unfitted.shares.sum(axis=0))
                    after_round(round_)
            except BaseException:
                self._workers.stop()
                raise
            if unfitted is not None:
                self._fit(unfitted, rounds[-1])
        return np.asarray(np.sum(shares, axis=0))

    def network(self, rounds_done: int, **notes: Any) -> bytes:
        course, weights = self.course, self.fitter.mean
        notes["has_head"] = course.has_head(rounds_done)
        training = [*(course.parent.training if course.parent else ()), course.record() | notes]
        margin_weight, rows = course.margin_weight(rounds_done), self._school.layout.rows
        return network_bytes(
            Network(rows, weights, margin_weight, course.syllabus.coverage, training)
        )

    def _begin(self, round_: int) -> list[Future[Samples]]:
        playing = [self._workers.submit(t) for t in self._tasks(round_, self._workers.capacity())]
        if self._compute.threads == 1:  # then fitting waits its turn
            outcome_of(playing[0])
        return playing

    def _tasks(self, round_: int, parts: int) -> list[Task]:
        course, generator = self.course, self._generator(_LESSONS, round_)
        deals = range(course.games_before(round_), course.games_before(round_ + 1))
        lessons = [
            Lesson(*course.syllabus.pick(generator), deals[at : at + course.games_per_lesson])
            for at in range(0, len(deals), course.games_per_lesson)
        ]
        pupil = Pupil(
            self.fitter.mean, self._school.layout.count_rows, course.margin_weight(round_)
        )
        size = -(-len(lessons) // parts)
        return [(pupil, lessons[at : at + size]) for at in range(0, len(lessons), size)]

    def _fit(self, samples: Samples, round_: int) -> None:
        course = self.course
        if round_ == 0 and course.parent is None:
            self.fitter.forget_unused(samples)
        order = self._generator(_ORDER, round_)
        self.fitter.fit(samples, course.rate(round_), course.memory(round_), order)

    def _generator(self, purpose: int, round_: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, purpose, round_])


def _play(school: School, task: Task, watch: Watch) -> Samples:
    return school.play(*task)


def _play_one(school: School, task: Task) -> Samples:
    pupil, (lesson, *_) = task
    return school.play(pupil, [lesson._replace(deals=lesson.deals[:1])])
