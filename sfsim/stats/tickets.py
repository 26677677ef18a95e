"""Is a ticket good? Chance deals the opening tickets, so being dealt one is an experiment."""

from collections.abc import Mapping

import polars as pl

from sfsim.runs.parts import Part, shared
from sfsim.stats.estimates import beside, judge, shares
from sfsim.stats.findings import Findings, verdict_note
from sfsim.stats.labels import ticket_labels
from sfsim.stats.opening import dealt_tickets
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums

_DESCRIPTIVE = ("keep_rate", "completion_rate", "win_share_kept")
_DEALT = ("win_share_dealt", "low", "high", "effect")


def _tally(part: Part) -> dict[str, Sums]:
    dealt = dealt_tickets(part)
    kept = dealt.where(dealt["kept"])
    return {
        "dealt": tally_dealt(part),
        "keep_rate": dealt.tally(dealt["kept"], ticket=dealt["ticket"]),
        "completion_rate": kept.tally(kept["completed"], ticket=kept["ticket"]),
        "win_share_kept": kept.tally_wins(ticket=kept["ticket"]),
    }


def _finish(total: Mapping[str, Sums], run: Played) -> Findings:
    dealt = win_share_dealt(total["dealt"], run)
    frame = dealt.drop("units", "p_value")
    for name in _DESCRIPTIVE:
        estimates = shares(total[name].frame())
        if name == "completion_rate":
            frame = _join(frame, estimates.select("ticket", kept="count"))
        frame = _join(frame, beside(estimates, "ticket", name))
    return Findings(
        frame.with_columns(pl.col("kept").fill_null(0)),
        (*_DEALT, *(name + end for name in _DESCRIPTIVE for end in ("", "_low", "_high"))),
        (
            "All columns are of the opening deal. Win share when dealt is causal, with its 95% "
            "interval; the rates and the win share when kept are descriptive only.",
            verdict_note(dealt, "win_share_dealt", f"the fair share ({1 / run.players:.1%})"),
        ),
        ("from", "to", "points", "dealt", *_DEALT[:3], "flagged", *_DESCRIPTIVE),
    )


@shared
def tally_dealt(part: Part) -> Sums:
    dealt = dealt_tickets(part)
    return dealt.tally_wins(ticket=dealt["ticket"])


def win_share_dealt(total: Sums, run: Played) -> pl.DataFrame:
    """Every ticket, best first, by the win share of the seats that were dealt it."""
    judged = judge(shares(total.frame(), against=1 / run.players))
    named = judged.rename({"count": "dealt", "estimate": "win_share_dealt"})
    return (
        _join(ticket_labels(run.edition), named)
        .with_columns(pl.col("dealt").fill_null(0), pl.col("flagged").fill_null(False))
        .sort("win_share_dealt", "ticket", descending=[True, False], nulls_last=True)
    )


def _join(frame: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    return frame.join(other, "ticket", "left", maintain_order="left")


TICKETS = Statistic(_tally, _finish, ("tickets",))
WIN_SHARE_DEALT = Statistic(tally_dealt, win_share_dealt, ("tickets",))
