"""Is a ticket good? Chance deals the opening tickets, so being dealt one is an experiment."""

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.findings import Findings, run_notes, verdict_note
from sfsim.stats.labels import ticket_labels
from sfsim.stats.outcomes import beside, row_unit, with_win_share

_DESCRIPTIVE = {
    "keep_rate": pl.col("kept"),
    "completion_rate": pl.when("kept").then("completed"),
    "win_share_kept": pl.when("kept").then("win_share"),
}
_DEALT = ("win_share_dealt", "low", "high", "effect")


def tickets(run: StoredRun) -> Findings:
    dealt = win_share_dealt(run)
    frame = dealt.drop("units", "p_value")
    total = add_up(_tally_descriptive(part) for part in run.parts())
    for name in _DESCRIPTIVE:
        estimates = shares(total.filter(measure=name))
        if name == "completion_rate":
            frame = _join(frame, estimates.select("ticket", kept="count"))
        frame = _join(frame, beside(estimates, "ticket", name))
    return Findings(
        frame.with_columns(pl.col("kept").fill_null(0)),
        (*_DEALT, *(name + end for name in _DESCRIPTIVE for end in ("", "_low", "_high"))),
        (
            *run_notes(run),
            "All columns are of the opening deal. Win share when dealt is causal, with its 95% "
            "interval; the rates and the win share when kept are descriptive only.",
            verdict_note(dealt, "win_share_dealt", f"the fair share ({1 / run.players:.1%})"),
        ),
        ("from", "to", "points", "dealt", *_DEALT[:3], "flagged", *_DESCRIPTIVE),
    )


def win_share_dealt(run: StoredRun) -> pl.DataFrame:
    """Every ticket, best first, by the win share of the seats that were dealt it."""
    run.require("tickets")
    total = add_up(
        tally(opening_tickets(part), "win_share", ["ticket"], row_unit(run)) for part in run.parts()
    )
    judged = judge(shares(total, against=1 / run.players))
    named = judged.rename({"count": "dealt", "estimate": "win_share_dealt"})
    return (
        _join(ticket_labels(run.edition), named)
        .with_columns(pl.col("dealt").fill_null(0), pl.col("flagged").fill_null(False))
        .sort("win_share_dealt", "ticket", descending=[True, False], nulls_last=True)
    )


def opening_tickets(part: Part, *columns: str) -> pl.LazyFrame:
    """`game`, `deal`, `seat`, `ticket`, any other `columns`, and the seat's `win_share`."""
    rows = part.scan("tickets").filter(turn=0).select("game", "deal", "seat", "ticket", *columns)
    return with_win_share(part, rows)


def _tally_descriptive(part: Part) -> pl.LazyFrame:
    rows = opening_tickets(part, "kept", "completed")
    return pl.concat(
        tally(rows, value, ["ticket"], row_unit(part.run)).with_columns(measure=pl.lit(name))
        for name, value in _DESCRIPTIVE.items()
    )


def _join(frame: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    return frame.join(other, "ticket", "left", maintain_order="left")
