"""A baseline against one or more variants, on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from sfsim.arguments import checked
from sfsim.editions.model import Edition
from sfsim.lab.experiment import Experiment
from sfsim.lab.sides import (
    Side,
)
from sfsim.stats.learners import learners_note
from sfsim.stats.verdicts import METHOD_NOTE, stall_warnings, sum_up
from sfsim.text.wording import listed


@checked
@dataclass(frozen=True, repr=False)
class Comparison:
    frame: pl.DataFrame
    edition: Edition
    baseline: Side
    variants: Sequence[Side]
    experiment: Experiment
    networks_differ: bool = False

    @property
    def seed(self) -> int:
        return self.experiment.seed

    def cautions(self, command: str = "") -> list[str]:
        editions = (side.edition for side in (self.baseline, *self.variants))
        return self.experiment.expert_caution(editions, command)

    @property
    def findings(self) -> list[str]:
        warnings, verdicts = stall_warnings(self.frame, "baseline", "the baseline"), []
        for side in self.variants:
            rows = self.frame.filter(name=side.name)
            warnings += stall_warnings(rows, "variant", f"'{side.name}'")
            same = f"{side.name}: these are the baseline's rules, so nothing changes."
            is_same = side.edition == self.baseline.edition
            verdicts.append(same if is_same else sum_up(side.name, rows))
        return [*warnings, *verdicts]

    @property
    def notes(self) -> list[str]:
        pinned = not all(lineup.is_even for lineup in self.experiment.lineups.values())
        mixed_up = "The line-up is pinned, so seats and bots cannot be told apart."
        learners = [learners_note()] if self.networks_differ else []
        return [f"{self.describe()}.", METHOD_NOTE, *[mixed_up] * pinned, *learners]

    def describe(self) -> str:
        games = self.frame.unique("players", maintain_order=True)["games"].to_list()
        played = listed(f"{count:,}" for count in (games if len(set(games)) > 1 else games[:1]))
        return (
            f"{self.edition.name}, against the baseline '{self.baseline.name}': {played} games a "
            f"side, {self.experiment.describe()}"
        )
