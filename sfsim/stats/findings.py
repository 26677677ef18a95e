"""A table of estimates, with what a reader must be told about it."""

import math
from dataclasses import dataclass

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import FEWEST_UNITS, PRACTICAL_SHARE, largest_effect


@dataclass(frozen=True)
class Findings:
    frame: pl.DataFrame
    percent: tuple[str, ...] = ()  # the columns that hold shares
    notes: tuple[str, ...] = ()
    shown: tuple[str, ...] | None = None  # the columns for people, if not all

    @property
    def for_people(self) -> pl.DataFrame:
        return self.frame if self.shown is None else self.frame.select(self.shown)


def run_notes(run: StoredRun) -> list[str]:
    """Whose findings these are, and anything that should shake trust in them."""
    notes = [f"{run.describe()}.", run.partial_notice()]
    if stalled := count_stalls(run):
        notes.append(f"{stalled:,} of the games ({stalled / run.games:.2%}) stalled.")
    return [note for note in notes if note]


def count_stalls(run: StoredRun) -> int:
    stalls = (pl.col("end_reason") == "stalled").sum()
    return sum(part.scan("games").select(stalls).collect().item() for part in run.parts())


def verdict_note(judged: pl.DataFrame, estimate: str, reference: str) -> str:
    """What `flagged` means in this table or, if nothing is, how large an effect could hide."""
    if judged["p_holm"].is_null().all():
        return f"Too few games to flag anything: a row needs {FEWEST_UNITS}."
    if judged["flagged"].any():
        return (
            f"Flagged rows differ from {reference} by over {PRACTICAL_SHARE * 100:g} point, "
            "after Holm's correction."
        )
    bound = points_at_most(judged.select(largest_effect(estimate).max()).item())
    return f"Nothing is flagged: no difference from {reference} larger than {bound} points."


def points_at_most(share: float) -> str:
    """A bound in percentage points, rounded up so that it stays one."""
    return f"{math.ceil(round(share * 1000, 6)) / 10:.1f}"
