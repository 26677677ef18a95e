"""A table of estimates, with what a reader must be told about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import polars as pl

from sfsim.runs.parts import Part, Tally
from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import FEWEST_UNITS, largest_effect
from sfsim.stats.prose import no_more_than, played_by, stalled, without_handfuls
from sfsim.stats.statistic import Played, Statistic, T

Row = Mapping[str, Any]
HANDFULS = f"A figure from fewer than {FEWEST_UNITS} games is left out. JSON and CSV have it."


@dataclass(frozen=True)
class Findings:
    frame: pl.DataFrame
    percent: tuple[str, ...] = ()  # the columns that hold shares
    notes: tuple[str, ...] = ()
    shown: tuple[str, ...] | None = None  # the columns for people, if not all
    answer: tuple[str, ...] = ()  # the sentences that come before the table
    counts: Mapping[str, str] = field(default_factory=dict)  # each estimate's column of games
    descriptive: tuple[str, ...] = ()  # the columns that could be mistaken for causes

    @property
    def for_people(self) -> pl.DataFrame:
        frame = without_handfuls(self.frame, self.counts)
        return frame if self.shown is None else frame.select(self.shown)

    @property
    def headings(self) -> dict[str, str]:
        """For people, where a column's name will not do."""
        return {name: f"{name.replace('_', ' ')} (descriptive)" for name in self.descriptive}

    @property
    def has_handfuls(self) -> bool:
        kept = without_handfuls(self.frame, self.counts)
        return any(kept[name].null_count() > self.frame[name].null_count() for name in self.counts)


def count_stalls(part: Part) -> int:
    return int((part.tables["games"]["end_reason"] == "stalled").sum())


STALLS = Statistic(count_stalls, lambda total, _: int(total))


def run_notes(run: Played) -> list[str]:
    """Whose findings these are."""
    return [f"{run.describe()}.", played_by(run.lineup.bots)]


def cautions(stalls: int, runs: Sequence[Played]) -> list[str]:
    """Whatever should shake trust in an answer, and so stands before it."""
    notes = [run.partial_notice() for run in runs if isinstance(run, StoredRun)]
    if stalls:
        notes.append(stalled(stalls, sum(run.games for run in runs)))
    return [note for note in notes if note]


def with_stalls(statistic: Statistic[T]) -> Statistic[tuple[T, int]]:
    """A statistic of one run, and beside it the number of games that stalled."""
    return Statistic(
        partial(_tally_with_stalls, statistic.tally),
        lambda total, run: (statistic.finish(total[0], run), total[1]),
        statistic.tables,
        statistic.refuse,
    )


def _tally_with_stalls(tally: Tally, part: Part) -> list[Any]:
    return [tally(part), count_stalls(part)]


def verdict_note(judged: pl.DataFrame, estimate: str, reference: str) -> str:
    """What `flagged` means in this table or, if nothing is, how large an effect could hide."""
    if judged["p_holm"].is_null().all():
        return f"Too few games to flag anything: a row needs {FEWEST_UNITS}."
    if judged["flagged"].any():
        return (
            f"A flagged row's difference from {reference} is large enough to matter, "
            "and unlikely to be luck."
        )
    which = "None with enough games" if judged["p_holm"].has_nulls() else "None"
    most = bound(judged, estimate)
    return f"No row is flagged. {which} differs from {reference} by more than {most}."


def bound(judged: pl.DataFrame, estimate: str) -> str:
    """The largest effect that could hide in the rows that were tested."""
    tested = judged.drop_nulls("p_holm")
    return no_more_than(tested.select(largest_effect(estimate).max()).item())


def points_at_most(share: float) -> str:
    return at_most(share * 100, 1)


def at_most(bound: float, decimals: int) -> str:
    """A bound, rounded up so that it stays one."""
    return f"{math.ceil(round(bound * 10**decimals, 6)) / 10**decimals:.{decimals}f}"
