"""The statistics that `sfsim stats` and `Run.stats` offer. Importing this loads nothing heavy.

To add one, list it here and write `sfsim/stats/<name>.py` with `def <name>(run) -> Findings`.
One with breakdowns takes `by` as well.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from sfsim.errors import InputError
from sfsim.text.names import pick_key

if TYPE_CHECKING:
    from sfsim.runs.stored import StoredRun
    from sfsim.stats.findings import Findings


@dataclass(frozen=True)
class Statistic:
    summary: str
    breakdowns: tuple[str, ...] = ()


STATISTICS = {
    "seats": Statistic("Who wins, by seat."),
    "tickets": Statistic("What each opening ticket is worth."),
    "souvenirs": Statistic("Where spare stacks went, and who won.", ("ticket", "distance")),
    "routes": Statistic("How often and how early each lane is claimed."),
    "bots": Statistic("Who wins, by bot."),
    "health": Statistic("Length, scores, margins, ties, stalls, blocking and comebacks."),
    "cities": Statistic("The Card Game: what each Big City is worth."),
    "robberies": Statistic("The Card Game: how often rows are robbed, and who wins."),
}


def compute_statistic(name: str, run: "StoredRun", by: str | None = None) -> "Findings":
    name = pick_key(name, STATISTICS, "statistic")
    options = {}
    if by is not None:
        if not STATISTICS[name].breakdowns:
            raise InputError(f"The {name} statistic has no breakdown. Leave out --by.")
        options["by"] = pick_key(by, STATISTICS[name].breakdowns, "breakdown")
    findings: Findings = getattr(import_module(f"sfsim.stats.{name}"), name)(run, **options)
    return findings
