"""`sfsim.tune`: from the command's options to a result, and its files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from sfsim.api.results import Result, as_path, holding_out
from sfsim.arguments import checked
from sfsim.editions.folder import DEFAULT_EDITION
from sfsim.editions.keys import check_whole
from sfsim.editions.model import Edition
from sfsim.editions.variants import (
    Variant,
    Variants,
    combine,
    load_variants,
    resolve_edition,
    variant_text,
)
from sfsim.errors import InputError
from sfsim.lab.experiment import Experiment
from sfsim.lab.rule_ranges import split_keys
from sfsim.lab.tuning import tune as tuning
from sfsim.lab.tuning.fair import result as fair_rules
from sfsim.lab.tuning.fair.panel import Panel
from sfsim.lab.tuning.fair.search import search_fair
from sfsim.lab.tuning.fair.seat_search import MOST_SENTENCES
from sfsim.lab.tuning.goals import FAIR, make_goal, name_goal
from sfsim.lab.tuning.tune import is_tuned, search_goal
from sfsim.report.sheet import check_sheet_file, sheet_html
from sfsim.runs.compute import Compute
from sfsim.runs.lineup import BotSource
from sfsim.storage import check_file, locked_file, write_files

if TYPE_CHECKING:
    from sfsim.report.notebook import View


@checked
@dataclass(frozen=True, repr=False)
class FairRules(fair_rules.FairRules, Result):
    """From `tune("fair")`. Its table has a row for each `offer`, `bot`, `players` and figure."""

    def _rows(self) -> pl.DataFrame:
        return self.frame

    def _view(self) -> "View":
        from sfsim.report.views import targets_view

        rows = self.frame.filter(offer=self.found.offers[0].name)
        return targets_view(rows, ["bot"], are_shares=True)


@checked
@dataclass(frozen=True, repr=False)
class Tuning(tuning.Tuning, Result):
    """From `tune`'s other goals. Its table has a row for each `file`, `players` and `metric`."""

    start: Variant = field(default_factory=lambda: Variant(""))  # what the search began from

    @property
    def variant(self) -> Variant:
        """The rules that were found for all the player counts, as `variant=` takes them."""
        return self.as_variant(self.proposals[0], self.start)

    def _rows(self) -> pl.DataFrame:
        return self.frame

    def _view(self) -> "View":
        from sfsim.report.views import targets_view

        return targets_view(self.proposals[0].figures, [], are_shares=self.goal.unit == "share")


@checked
@holding_out(locked_file)
def tune(
    goal: str,
    *,
    keys: str | Sequence[str] = (),
    turns: float | None = None,
    within: float | None = None,
    tickets: bool = False,
    sentences: int | None = None,
    edition: str | Path | Edition = DEFAULT_EDITION,
    variant: Variants = None,
    rules: Mapping[str, Any] | None = None,
    players: int | Iterable[int] | None = None,
    bots: BotSource | Sequence[BotSource] | None = None,
    games: int | None = None,
    seed: int | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> FairRules | Tuning:
    """Search for rules that meet a goal. See `sfsim tune` for the arguments.

    `within` is in percentage points or turns, as there. Without `out`, nothing is written.
    """
    compute = Compute.asked(threads, scheduler, progress)
    goal = name_goal(goal, turns)
    if goal != FAIR and (tickets or sentences is not None):
        raise InputError(
            "Only the goal fair takes --tickets and --sentences. For example: sfsim tune fair "
            "--tickets"
        )
    start, usual = combine(load_variants(variant)), resolve_edition(edition)
    given = usual.family.clean_rules(rules or {})
    played = resolve_edition(usual, variant, given)
    start = replace(start, rules=usual.family.clean_rules(start.rules) | given)
    keys = [key for text in ([keys] if isinstance(keys, str) else keys) for key in split_keys(text)]
    file = as_path(out)

    if goal == FAIR:
        most = MOST_SENTENCES if sentences is None else sentences
        most = check_whole("sentences", most, 1, MOST_SENTENCES)
        panel = Panel.prepare(
            played, bots, players, compute, seed=seed, within=within, games=games, tickets=tickets
        )
        if file is not None:
            check_file(file, ".toml", overwrite=overwrite)
            check_sheet_file(sheet_beside(file), "--out", overwrite=overwrite)
        fair = FairRules(usual, start, panel, search_fair(played, panel, keys, most))
        if file is not None:
            write_files({file: fair.text(), sheet_beside(file): sheet_html(fair.sheet())})
        return fair

    aim = make_goal(goal, turns, within, games)
    experiment = Experiment.prepare(played, bots, players, seed=seed, compute=compute)
    if games is None and experiment.plays_a_network:
        aim = aim.for_a_network()
    files = [] if file is None else _check_files(file, experiment.counts, overwrite)
    result = replace(
        Tuning(**vars(search_goal(played, aim, keys, experiment))), files=files, start=start
    )
    found = zip(result.proposals, files, strict=False)
    write_files({file: variant_text(result.as_variant(p, start)) for p, file in found})
    return result


def sheet_beside(variant_file: Path) -> Path:
    return variant_file.with_suffix(".html")


def _check_files(out: Path, counts: list[int], overwrite: bool) -> list[Path]:
    """The file for all counts, then those that each count may need."""
    check_file(out, ".toml", overwrite=overwrite)
    own = [out.with_stem(f"{out.stem}-{players}p") for players in counts if len(counts) > 1]
    for file in own:
        if file.exists() and not is_tuned(file):
            raise InputError(
                f"The search may need to write {file}, which sfsim tune did not write. Move it, "
                "or give another --out."
            )
        check_file(file, ".toml", overwrite=overwrite)
    return [out, *own]
