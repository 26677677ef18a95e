"""Running a course from start to finish: telling the user, saving each stage, and the exam."""

import time
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from sfsim.learning.checkpoint import Checkpoint, checkpoint_path, read_checkpoint, save_checkpoint
from sfsim.learning.course import Course
from sfsim.learning.exam import sit_exam
from sfsim.learning.trainer import Trainer
from sfsim.runs.background import compiling
from sfsim.runs.compute import Compute
from sfsim.runs.progress import Advance, Progress
from sfsim.storage import remove_files, write_file
from sfsim.text.wording import counted, listed

_CURVE_GAMES, _EXAM_GAMES = (0.004, 40, 600), (0.012, 120, 4000)  # a share of the course, or limits
_TIMED_ROUNDS = 4
_BAR_WIDTH = 40


@dataclass(frozen=True)
class Learnt:
    path: Path
    content: bytes
    results: pl.DataFrame


def take_course(course: Course, path: Path, compute: Compute, how_to_resume: str) -> Learnt:
    """Goes on from this course's checkpoint beside `path`, if there is one."""
    compute.connect()
    trainer = compiling(lambda: Trainer(course, compute))
    compiling(trainer.try_out)
    curve: list[list[float]] = []
    saved = read_checkpoint(path)
    if (
        saved
        and saved.course == course.record()
        and saved.state.shape == trainer.fitter.state.shape
    ):
        curve, trainer.fitter.state[:] = saved.curve, saved.state
    try:
        _train(course, trainer, curve, path, compute)
    except KeyboardInterrupt as interrupt:
        if curve:
            interrupt.add_note(f"What {curve[-1][0]:,} games taught is saved. {how_to_resume}")
        raise
    content = trainer.network(course.rounds, curve=curve)
    write_file(path, content)
    remove_files([checkpoint_path(path)])
    compute.progress.notice(f"Saved in {path}. Testing it on fresh deals.")
    return Learnt(path, content, examine(course, content, compute))


def examine(course: Course, content: bytes, compute: Compute) -> pl.DataFrame:
    edition, games = course.syllabus.edition, _games_of(course, *_EXAM_GAMES)
    return pl.concat(
        sit_exam(
            content, edition, n, games, course.seed + 1 & 2**62 - 1, compute, course.rivals.get(n)
        )
        for n in sorted(set(course.syllabus.players))
    )


def _train(
    course: Course, trainer: Trainer, curve: list[list[float]], path: Path, compute: Compute
) -> None:
    edition, counts = course.syllabus.edition, sorted(set(course.syllabus.players))
    done, progress = int(curve[-1][0]) if curve else 0, compute.progress
    rival = course.rivals.get(counts[0])
    label = (
        f"Learning {edition.name} for {listed(counts)} players, in {counted(course.games, 'game')} "
        f"against {rival.name if rival else 'itself'}"
    ) + f", of which {done:,} are played" * (done > 0)
    with progress.task(label, course.games, done) as advance:
        clock = _Clock(course, progress, advance)
        for rounds in course.stages[len(curve) :]:
            trainer.train(rounds, clock.after_round)
            network, games = trainer.network(rounds.stop), _games_of(course, *_CURVE_GAMES)
            result = sit_exam(network, edition, counts[0], games, course.seed, compute, rival)
            played, share = course.games_before(rounds.stop), result["win_share"][0]
            so_far, state = [*curve, [played, share]], trainer.fitter.state
            save_checkpoint(path, Checkpoint(course.record(), so_far, state, course.start or b""))
            curve.append([played, share])
            bar = "#" * round(share * _BAR_WIDTH)
            progress.notice(
                f"After {played:>{len(f'{course.games:,}')},} games it wins {share:4.0%} of "
                f"{counts[0]}-player games against {result['against'][0]} |{bar}"
            )


def _games_of(course: Course, share: float, fewest: int, most: int) -> int:
    return min(max(round(course.games * share), fewest), most)


class _Clock:
    """Advances the bar, and says once how long the rest should take."""

    def __init__(self, course: Course, progress: Progress, advance: Advance) -> None:
        self._course, self._progress, self._advance = course, progress, advance
        self._times: list[float] = []

    def after_round(self, round_: int) -> None:
        self._advance(self._course.games_before(round_ + 1))
        self._times.append(time.monotonic())
        if len(self._times) == _TIMED_ROUNDS + 1:
            quickest = min(b - a for a, b in zip(self._times, self._times[1:], strict=False))
            minutes = round(1.15 * quickest * (self._course.rounds - round_) / 60)
            about = f"about {counted(minutes, 'minute')}" if minutes else "under a minute"
            self._progress.notice(f"This should take {about}.")
