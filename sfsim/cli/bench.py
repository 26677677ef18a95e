"""`sfsim bench`."""

from dataclasses import astuple, fields
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import print_rows

_NOTES = (
    "Games per CPU second are on one thread, with Parquet written, the summary tallied and "
    "start-up taken off.",
    "Speed-up is that of the threads over one. The us columns are CPU microseconds a game: "
    "playing, building and writing the tables, the summary's statistics, and a later report's.",
)


def bench(
    editions: Annotated[
        str, typer.Option("--edition", metavar="A[,B...]", help="Editions or folders, or all.")
    ] = "san_francisco",
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="Default: 4.")
    ] = None,
    bots: Annotated[
        str, typer.Option("--bots", metavar="A[,B...]", help="Each plays itself. Or all.")
    ] = "random,planner,expert",
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help="The length of each timed pass.")
    ] = 2.0,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Measure speed on this machine, and show the behaviour signature."""
    from sfsim.bench import SEED, Speed, measure_speed
    from sfsim.bots.catalogue import fixed_bots
    from sfsim.editions.folder import built_in_editions, load_edition
    from sfsim.editions.keys import Real, RuleKey
    from sfsim.runs.compute import Compute
    from sfsim.runs.plan import make_plan
    from sfsim.runs.progress import Notices

    RuleKey("--seconds", Real(0.01, 600), "").clean(seconds)
    compute = Compute(threads, progress=Notices())
    sources = (
        built_in_editions() if editions == "all" else options.split_list(editions, "--edition")
    )
    plans = [
        make_plan(edition, [bot], 1, players=players, seed=SEED)
        for edition in map(load_edition, sources)
        for bot in (fixed_bots(edition) if bots == "all" else options.split_list(bots, "--bots"))
    ]
    rows = []
    for plan in plans:
        compute.progress.notice(f"Timing {plan.edition.name}, {plan.lineup.describe()}")
        rows.append(astuple(measure_speed(plan, seconds, compute.local_threads, compute.progress)))
    print_rows([field.name for field in fields(Speed)], rows, form, notes=_NOTES)
