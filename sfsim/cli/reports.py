"""`sfsim report` and `sfsim balance`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import say

_Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to write the page.")]


def report(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Runs of one edition and its rules.")
    ],
    out: _Out,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Write a balance report on runs that exist.

    One run is enough. Runs at other player counts, with other bots, or with another
    souvenir_placement each add to the page.
    """
    from sfsim.api.reports import balance_report

    found = balance_report(
        runs, out=out, overwrite=overwrite, threads=threads, scheduler=scheduler, progress=True
    )
    say(f"{found.summary()}\n\nOpen {found.path}")


def balance(
    out: _Out,
    quick: Annotated[bool, typer.Option("--quick", help="A tenth of the games.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Five times the games, and a check by search.")
    ] = False,
    games: Annotated[
        str | None,
        typer.Option("--games", metavar="N", help="Of the main run; the others keep in step."),
    ] = None,
    edition: options.ResumedEditionOption = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots",
            metavar="BOT",
            help="The one bot to study. Default: master, or expert in The Card Game.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    resume: options.ResumeOption = False,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Play the whole study of an edition or variant, then report on it.

    It says whether seats, tickets, souvenirs and routes are balanced, why, and what to change. On
    two cores it takes about eight minutes. Its runs are kept in DIR/runs.
    """
    from sfsim.api.reports import balance
    from sfsim.editions.variants import parse_settings

    found = balance(
        out,
        quick=quick,
        thorough=thorough,
        games=None if games is None else options.parse_count(games),
        edition=edition,
        variant=variant,
        rules=parse_settings(settings),
        bots=options.parse_bots(bots),
        seed=seed,
        resume=resume,
        overwrite=overwrite,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    told = f"{found.summary()}\n\n" if found.is_new else "The study is finished already. "
    say(f"{told}Open {found.path}")
