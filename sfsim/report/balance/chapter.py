"""What a section of the balance report hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from sfsim.lab.balance.study import Study, has_enough_games
from sfsim.report.balance.headline import Headline
from sfsim.report.balance.words import table_size
from sfsim.report.page import Block, Detail, Fold, Note, Section
from sfsim.runs.stored import StoredRun
from sfsim.stats.estimates import FEWEST_UNITS


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: Sequence[Detail | Headline] = ()  # the main text
    details: Sequence[Detail] = ()  # folded away beneath it

    @classmethod
    def of_parts(cls, title: str, parts: Sequence["Chapter"]) -> "Chapter":
        blocks = [block for part in parts for block in part.blocks]
        return cls(title, blocks, [block for part in parts for block in part.details])

    @property
    def headlines(self) -> list[Headline]:
        return [block for block in self.blocks if isinstance(block, Headline)]

    def section(self, *, has_findings: bool = True) -> Section:
        """Without findings, only its figures and notes stay."""
        blocks: list[Block] = [
            block.point if isinstance(block, Headline) else block
            for block in self.blocks
            if has_findings or not isinstance(block, Headline)
        ]
        fold = Fold(f"{self.title}, in full", self.details)
        return Section(self.title, [*blocks, fold] if self.details else blocks)


def left_out(title: str, reason: str) -> Chapter:
    return Chapter(title, [Note(f"Left out: {reason}.")])


def across_tables(study: Study, statistic: Callable[[StoredRun], pl.DataFrame]) -> pl.DataFrame:
    """A statistic at every player count, with the `table` size in words."""
    return pl.concat(
        statistic(run).select(
            pl.lit(table_size(run, study)).alias("table"), pl.lit(run.players).alias("players"), "*"
        )
        for run in study.by_players
    )


def to_draw(run: StoredRun, frame: pl.DataFrame, count: str) -> pl.DataFrame:
    """Without the rows of a handful of games, unless the whole run is one and says so."""
    return frame.filter(pl.col(count) >= FEWEST_UNITS) if has_enough_games(run) else frame
