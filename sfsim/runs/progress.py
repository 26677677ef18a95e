"""Telling the user how long work is going."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property

from sfsim.text.plain import one_line

Advance = Callable[[int], None]  # takes how many are done in all

_SECONDS_BETWEEN_LINES = 10


class Progress:
    """Says nothing. Subclasses speak."""

    def notice(self, text: str) -> None:
        pass

    def notice_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.notice(text)

    @cached_property
    def _said(self) -> set[str]:
        return set()

    @contextmanager
    def task(self, label: str, total: int, done: int = 0, unit: str = "games") -> Iterator[Advance]:
        yield lambda done: None


class Notices(Progress):
    """Notices on stderr, and no word of each task."""

    def notice(self, text: str) -> None:
        print(one_line(text), file=sys.stderr, flush=True)


class ProgressBar(Notices):
    """A bar with rate and time left on a terminal; elsewhere, a line now and then."""

    @contextmanager
    def task(self, label: str, total: int, done: int = 0, unit: str = "games") -> Iterator[Advance]:
        self.notice(label)
        status = _Status(total, done, unit)
        with (_bar if sys.stderr.isatty() else self._lines)(status) as advance:
            yield advance

    @contextmanager
    def _lines(self, status: "_Status") -> Iterator[Advance]:
        last = time.monotonic()

        def advance(done: int) -> None:
            nonlocal last
            if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                self.notice(status.describe(done))

        yield advance


class _Status:
    def __init__(self, total: int, done: int, unit: str) -> None:
        self.total, self.first, self._unit = total, done, unit
        self._began = time.monotonic()

    def describe(self, done: int) -> str:
        count = f"{done:,} of {self.total:,} {self._unit}"
        if done <= self.first:
            return count
        rate = (done - self.first) / max(time.monotonic() - self._began, 1e-9)
        left = timedelta(seconds=min(round((self.total - done) / rate), 10**12))
        return f"{count}, {rate:,.{0 if rate >= 100 else 2}f} a second, {left} left"


@contextmanager
def _bar(status: _Status) -> Iterator[Advance]:
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(bar_width=20), progress.TextColumn("{task.description}")
    console = Console(stderr=True)
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4
    ) as bar:
        task = bar.add_task(status.describe(status.first), total=status.total)
        yield lambda done: bar.update(task, completed=done, description=status.describe(done))
