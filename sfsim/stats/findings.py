"""A table of estimates, with what a reader must be told about it."""

import math
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl

from sfsim.bots.fitted import expert_caution
from sfsim.runs.integrity import EDITION_FOLDER
from sfsim.runs.parts import Part, Tally
from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import FEWEST_UNITS, PRACTICAL_SHARE, largest_effect
from sfsim.stats.statistic import Played, Statistic, T

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Findings:
    frame: pl.DataFrame
    percent: tuple[str, ...] = ()  # the columns that hold shares
    notes: tuple[str, ...] = ()
    shown: tuple[str, ...] | None = None  # the columns for people, if not all

    @property
    def for_people(self) -> pl.DataFrame:
        return self.frame if self.shown is None else self.frame.select(self.shown)


def count_stalls(part: Part) -> int:
    return int((part.tables["games"]["end_reason"] == "stalled").sum())


def run_notes(stalled: int, run: Played) -> list[str]:
    """Whose findings these are, and anything that should shake trust in them."""
    return [f"{run.describe()}.", *cautions(stalled, [run]), *run_caution(run)]


def run_caution(run: Played) -> list[str]:
    if not isinstance(run, StoredRun):
        return []
    words = ["sfsim", "simulate", "--edition", str(run.folder / EDITION_FOLDER)]
    command = shlex.join([*words, "--players", str(run.players)])
    return expert_caution([run.given_edition], run.lineup.bots, command * (not run.is_temporary))


def cautions(stalled: int, runs: Sequence[Played]) -> list[str]:
    notes = [run.partial_notice() for run in runs if isinstance(run, StoredRun)]
    if stalled:
        share = stalled / sum(run.games for run in runs)
        notes.append(f"{stalled:,} of the games ({share:.2%}) stalled.")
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
            f"Flagged rows differ from {reference} by over {PRACTICAL_SHARE * 100:g} point, "
            "after Holm's correction."
        )
    bound = largest_in_points(judged, estimate)
    return f"Nothing is flagged: no difference from {reference} larger than {bound} points."


def largest_in_points(judged: pl.DataFrame, estimate: str) -> str:
    """The x of "no difference larger than x", over all the rows."""
    return points_at_most(judged.select(largest_effect(estimate).max()).item())


def points_at_most(share: float) -> str:
    return at_most(share * 100, 1)


def at_most(bound: float, decimals: int) -> str:
    """A bound, rounded up so that it stays one."""
    return f"{math.ceil(round(bound * 10**decimals, 6)) / 10**decimals:.{decimals}f}"
