"""The statistics that `sfsim stats` and `Run.stats` offer. Importing this loads nothing heavy.

To add one, list it here and write `sfsim/stats/<name>.py`, with a `Statistic` called `<NAME>` that
finishes as `Findings`. A breakdown is called `<NAME>_BY_<BREAKDOWN>`.
"""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING

from sfsim.errors import InputError
from sfsim.text.names import pick_key

if TYPE_CHECKING:
    from sfsim.runs.compute import Compute
    from sfsim.runs.stored import StoredRun
    from sfsim.stats.findings import Findings
    from sfsim.stats.statistic import Statistic


@dataclass(frozen=True)
class Entry:
    summary: str
    breakdowns: tuple[str, ...] = ()


STATISTICS = {
    "seats": Entry("Who wins, by seat."),
    "tickets": Entry("What each opening ticket is worth."),
    "souvenirs": Entry("Where spare stacks went, and who won.", ("ticket", "distance")),
    "routes": Entry("How often and how early each lane is claimed."),
    "tunnels": Entry("How often each tunnel fails, and what it costs."),
    "stations": Entry("Where stations go, and the ticket points that they save."),
    "bots": Entry("Who wins, by bot."),
    "health": Entry("Length, scores, margins, ties, stalls, blocking and comebacks."),
    "cities": Entry("The Card Game: what each Big City is worth."),
    "robberies": Entry("The Card Game: how often rows are robbed, and who wins."),
}


def compute_statistic(
    name: str, run: "StoredRun", by: str | None = None, compute: "Compute | None" = None
) -> "Findings":
    """Its notes begin with those on the run."""
    from sfsim.stats.findings import run_notes, with_stalls

    name = full_name = pick_key(name, STATISTICS, "statistic")
    if by is not None:
        if not STATISTICS[name].breakdowns:
            raise InputError(f"The {name} statistic has no breakdown. Leave out --by.")
        full_name += f"_by_{pick_key(by, STATISTICS[name].breakdowns, 'breakdown')}"
    module = import_module(f"sfsim.stats.{name}")
    statistic: Statistic[Findings] = getattr(module, full_name.upper())
    findings, stalled = with_stalls(statistic).of(run, compute=compute)
    return replace(findings, notes=(*run_notes(stalled, run), *findings.notes))
