"""How often are rows robbed, and how do robbers and their victims fare?"""

from collections.abc import Mapping

import polars as pl

from sfsim.errors import InputError
from sfsim.runs.parts import Part
from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import FEWEST_UNITS, means, shares
from sfsim.stats.findings import Findings
from sfsim.stats.moments import PerDeal
from sfsim.stats.outcomes import by_seat, rows_of
from sfsim.stats.prose import TOO_FEW, low_and_high
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums, labelled_frame

_Total = Mapping[str, Mapping[str, Sums]]

MOST_TIMES = 10  # the last row of a role holds this many and more

_COUNTS = {"robber": "robberies", "victim": "blocked"}


def _tally(part: Part) -> _Total:
    seats, robberies = rows_of(part, "players"), rows_of(part, "robberies")
    by_game = by_seat(part, "robberies").sum(axis=0)
    return {
        "roles": {
            role: seats.tally_wins(repeats=True, times=seats[count].clip(0, MOST_TIMES))
            for role, count in _COUNTS.items()
        },
        "rates": {
            "robberies a game": PerDeal.of(by_game, None, part.lineup.games_per_deal).tally(),
            "cards lost in a robbery": robberies.tally(robberies["lost"], repeats=True),
        },
    }


def _finish(total: _Total, run: Played) -> Findings:
    frame = shares(labelled_frame(total["roles"], "role")).select(
        "role",
        "times",
        or_more=pl.col("times") == MOST_TIMES,
        seats="count",
        share_of_seats=pl.col("count") / (run.games * run.players),
        win_share="estimate",
        low="low",
        high="high",
        causal=False,
    )
    percent = ("share_of_seats", "win_share", "low", "high")
    return Findings(
        frame,
        percent,
        (
            f"Each row is of players who robbed, or were robbed, so many times in a game; "
            f"{MOST_TIMES} includes more. {low_and_high('share')}",
            "Descriptive only: players choose when to rob, so the wins do not show what robbing is "
            "worth. To find that out, play a tournament of expert against expert:rob=0:rob_late=0.",
        ),
        ("role", "times", "seats", *percent),
        (_answer(_rates(total, run), run),),
        dict.fromkeys(percent[1:], "seats"),
        ("win_share",),
    )


def has_robbery(run: StoredRun) -> bool:
    return "robbed_wilds" in run.edition.rules


def _refuse_no_robbery(run: StoredRun) -> None:
    if not has_robbery(run):
        raise InputError(
            f"{run.edition.name}, as played in {run.folder}, has no train robbery. That belongs "
            "to --edition card_game. Try stats health, which counts blocking."
        )


def _rates(total: _Total, run: Played) -> pl.DataFrame:
    """`measure`, `count`, `estimate`, `low` and `high`, for each measure that has any rows."""
    rates = means(labelled_frame(total["rates"], "measure"))
    rates = rates.filter(pl.col("count") > 0).sort("measure", descending=True)
    return rates.select("measure", "count", "estimate", pl.col("low").clip(0), "high")


def _answer(rates: pl.DataFrame, run: Played) -> str:
    if run.games < FEWEST_UNITS:
        return f"Robberies: {TOO_FEW}."
    robberies, *lost = rates["estimate"]
    if not lost:
        return "Nobody is ever robbed."
    return f"On average a game has {robberies:.1f} robberies, and each costs {lost[0]:.1f} cards."


ROBBERIES = Statistic(_tally, _finish, ("robberies",), _refuse_no_robbery)
ROBBERY_RATES = Statistic(_tally, _rates, ("robberies",), _refuse_no_robbery)
