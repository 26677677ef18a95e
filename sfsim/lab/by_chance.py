"""A run's deals again with the spare stacks placed by chance, which shows what a place is worth."""

from collections.abc import Sequence
from dataclasses import replace

from sfsim.errors import InputError
from sfsim.games.registry import open_engine
from sfsim.lab.balance.study import CONTROLS, PLACEMENT, Study
from sfsim.runs.background import compiling
from sfsim.runs.compute import Compute
from sfsim.runs.plan import whole_deals
from sfsim.runs.play import play_run
from sfsim.runs.resuming import refuse_other_signature, stored_plan
from sfsim.runs.stored import StoredRun
from sfsim.stats.souvenirs import STACKS_AND_TICKETS, has_placements

_MOST_GAMES, _MOST_NETWORK_GAMES = 200_000, 60_000


def with_chance(runs: Sequence[StoredRun], compute: Compute) -> list[StoredRun]:
    """The runs of a report, and the main one's experiment if they lack it."""
    study = Study(runs)
    chance = None if study.control(study.lead, "random") else play_by_chance(study.lead, compute)
    return [*runs, *filter(None, [chance])]


def play_by_chance(run: StoredRun, compute: Compute) -> StoredRun | None:
    """A temporary run, by the run's own bots. None if nobody chose, or they cannot play here."""
    if not run.games or not has_placements(run) or run.edition.rules[PLACEMENT] in CONTROLS:
        return None
    try:
        plan = stored_plan(run.folder, run.manifest)
        engine = compiling(lambda: open_engine(plan.edition, plan.players))
        compiling(lambda: refuse_other_signature(run.folder, run.manifest, engine, plan.lineup))
    except InputError:  # a Python bot is never executed unasked, and an older one may be gone
        return None
    games = min(run.games, _MOST_NETWORK_GAMES if plan.lineup.plays_a_network else _MOST_GAMES)
    plan = replace(
        plan,
        edition=plan.edition.with_rules({PLACEMENT: "random"}),
        games=whole_deals(games, plan.lineup),
        tables=STACKS_AND_TICKETS,
    )
    label = f"Placing the souvenirs by chance: {plan.describe()}"
    chance = play_run(plan, None, Compute(compute.threads, progress=compute.progress), label=label)
    chance.lineup = run.lineup  # which lacks any weights that came later, at their defaults
    return chance
