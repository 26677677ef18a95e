"""Win shares and scores by seat or by bot."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from sfsim.runs.parts import Part, Values
from sfsim.stats.estimates import beside, judge, means, shares
from sfsim.stats.findings import Findings, verdict_note
from sfsim.stats.outcomes import by_seat, rows_of, wins
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import WIN, Sums

_PERCENT = ("win_share", "low", "high", "effect")


def tally_wins(key: str, part: Part) -> Sums:
    return _tally(key, part, wins(part), WIN)


def win_shares(key: str, total: Sums, run: Played) -> pl.DataFrame:
    """By `seat` or `bot`: the win share of one seat, judged against the fair share."""
    judged = judge(shares(_frame(key, total, run), against=1 / run.players))
    return judged.rename({"estimate": "win_share"})


def tally_contest(key: str, part: Part) -> list[Sums]:
    return [tally_wins(key, part), _tally(key, part, part.tables["players"]["score"], 1)]


def contest_findings(key: str, total: Sequence[Sums], run: Played, *notes: str) -> Findings:
    judged = win_shares(key, total[0], run)
    scores = beside(means(_frame(key, total[1], run)), key, "mean_score")
    frame = judged.select(
        key, pl.lit(run.games, pl.Int64).alias("games"), *_PERCENT, "p_holm", "flagged"
    ).join(scores, key, maintain_order="left")
    cause = (
        "Causal: every seat is played by the same bots."
        if run.lineup.is_even
        else "Descriptive only: the line-up is pinned, so seats and bots cannot be told apart."
    )
    verdict = verdict_note(judged, "win_share", f"the fair share ({1 / run.players:.1%})")
    return Findings(
        frame.with_columns(causal=run.lineup.is_even),
        _PERCENT,
        (*notes, f"{cause} Intervals are 95%.", verdict),
        (key, "games", *_PERCENT, "flagged", "mean_score"),
    )


def name_bots(frame: pl.DataFrame, run: Played) -> pl.DataFrame:
    """Turn the column `bot` from an index into a name."""
    names = dict(enumerate(bot.name for bot in run.lineup.bots))
    return frame.with_columns(pl.col("bot").replace_strict(names))


def _tally(key: str, part: Part, values: Values, scale: int) -> Sums:
    seats = rows_of(part, "players")
    if key == "seat":
        return seats.tally(values, scale, seat=seats["seat"])
    return seats.tally(values, scale, repeats=True, bot=by_seat(part, "bot").T.ravel())


def _frame(key: str, total: Sums, run: Played) -> pl.DataFrame:
    return total.frame() if key == "seat" else name_bots(total.frame(), run).sort("bot")


WINS_BY_SEAT = Statistic(partial(tally_wins, "seat"), partial(win_shares, "seat"))
WINS_BY_BOT = Statistic(partial(tally_wins, "bot"), partial(win_shares, "bot"))
