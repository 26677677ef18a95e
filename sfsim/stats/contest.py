"""Win shares and scores by seat or by bot."""

import polars as pl

from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import add_up, judge, means, shares, tally
from sfsim.stats.findings import Findings, run_notes, verdict_note
from sfsim.stats.outcomes import beside, row_unit

_PERCENT = ("win_share", "low", "high", "effect")


def win_shares(run: StoredRun, key: str) -> pl.DataFrame:
    """By `seat` or `bot`: the win share of one seat, judged against the fair share."""
    judged = judge(shares(_total(run, "win_share", key), against=1 / run.players))
    return judged.rename({"estimate": "win_share"})


def contest_findings(run: StoredRun, key: str, *notes: str) -> Findings:
    wins = win_shares(run, key)
    scores = beside(means(_total(run, "score", key)), key, "mean_score")
    frame = wins.select(
        key, pl.lit(run.games, pl.Int64).alias("games"), *_PERCENT, "p_holm", "flagged"
    ).join(scores, key, maintain_order="left")
    cause = (
        "Causal: every seat is played by the same bots."
        if run.lineup.is_even
        else "Descriptive only: the line-up is pinned, so seats and bots cannot be told apart."
    )
    verdict = verdict_note(wins, "win_share", f"the fair share ({1 / run.players:.1%})")
    return Findings(
        frame.with_columns(causal=run.lineup.is_even),
        _PERCENT,
        (*run_notes(run), *notes, f"{cause} Intervals are 95%.", verdict),
        (key, "games", *_PERCENT, "flagged", "mean_score"),
    )


def _total(run: StoredRun, value: str, key: str) -> pl.DataFrame:
    run.require("players")
    unit = row_unit(run) if key == "seat" else "deal"  # a bot may hold several seats of a game
    return add_up(tally(part.scan("players"), value, [key], unit) for part in run.parts())
