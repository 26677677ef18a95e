"""What a section of the balance report hands back, and the wording that sections share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import polars as pl

from sfsim.lab.balance.study import Study, has_enough_games
from sfsim.report.page import Block, Note, Section, Table
from sfsim.report.units import COUNT, POINTS, Unit
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect
from sfsim.stats.findings import Findings, largest_in_points
from sfsim.text.wording import counted, listed

TOO_FEW = "too few games to say"
SHARES = ("win_share", "low", "high")
EFFECT_AXIS = "Percentage points"
_SIZE = Unit(100)


@dataclass(frozen=True)
class Headline:
    sentence: str
    claim: str  # the part of it that other bots can bear out, in a few words
    measure: Callable[[Study], Effect | None] | None  # the effect behind that claim, in any study
    rank: int  # the page has room for those that rank lowest


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: Sequence[Block]
    headlines: Sequence[Headline] = field(default_factory=list)

    @property
    def section(self) -> Section:
        return Section(self.title, self.blocks)


def left_out(title: str, reason: str) -> Chapter:
    return Chapter(title, [Note(f"Left out: {reason}.")])


def missing_table(table: str) -> str:
    return f"the run was stored without its {table} table (see --tables)"


def stated(run: StoredRun, topic: str, finding: str) -> str:
    """A title that states the finding, unless the run is too short to have any."""
    return finding if has_enough_games(run) else f"{topic}: {TOO_FEW}"


def nothing_found(judged: pl.DataFrame, estimate: str, reference: str = "fair") -> str:
    """What may be said of a table in which nothing is flagged."""
    if judged["p_holm"].is_null().all():
        return TOO_FEW
    bound = largest_in_points(judged, estimate)
    return f"no difference from {reference} larger than {bound} percentage points"


def gap(effect: float | None) -> str:
    """Such as `4.1 percentage points more`."""
    side = "fewer" if (effect or 0) < 0 else "more"
    return f"{_SIZE(effect and abs(effect))} percentage points {side}"


def bots_of(run: StoredRun) -> str:
    return listed(bot.name for bot in run.lineup.bots)


def source(*runs: StoredRun) -> str:
    """Whose games a figure shows."""
    games = counted(sum(run.games for run in runs), "game")
    names = dict.fromkeys(bot.name for run in runs for bot in run.lineup.bots)
    counts = listed(sorted({run.players for run in runs}))
    return f"{games} of {counts} players; bots: {listed(names)}."


def table_size(run: StoredRun, study: Study) -> str:
    """Such as `3 players`, with the bots if they are not the usual ones."""
    is_usual = bots_of(run) == bots_of(study.lead)
    return f"{run.players} players" + ("" if is_usual else f" ({bots_of(run)})")


def across_tables(study: Study, statistic: Callable[[StoredRun], pl.DataFrame]) -> pl.DataFrame:
    """A statistic at every player count, with the `table` size in words."""
    return pl.concat(
        statistic(run).select(
            pl.lit(table_size(run, study)).alias("table"), pl.lit(run.players).alias("players"), "*"
        )
        for run in study.by_players
    )


def findings_table(name: str, title: str, findings: Findings) -> Table:
    effects = {column: POINTS for column in findings.percent if column.startswith("effect")}
    ratings = {column: COUNT for column in findings.frame.columns if column.startswith("rating")}
    units = effects | ratings
    return Table(name, title, findings.frame, findings.percent, findings.shown, units)
