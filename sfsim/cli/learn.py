"""`sfsim learn`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import print_findings


def learn(
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="FILE", help="The .npz file to write. Default: where master looks."
        ),
    ] = None,
    like: Annotated[
        str,
        typer.Option(
            "--like", metavar="BOT", help="Start from master's nearest network, a .npz, or nothing."
        ),
    ] = "master",
    games: Annotated[
        str | None,
        typer.Option("--games", metavar="N", help="Default: 160k, or fewer on a large board."),
    ] = None,
    edition: options.EditionOption = "san_francisco",
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    players: Annotated[
        str | None,
        typer.Option(
            "--players", metavar="N[,M...]", help="Repeat one to weigh it more. Default: all."
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option("--against", metavar="BOT", help="Learn to beat this bot, not by self-play."),
    ] = None,
    seed: Annotated[int | None, typer.Option("--seed", metavar="N", help="Default: 0.")] = None,
    resume: options.ResumeOption = False,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Teach master a board and its rules by self-play, and test it against expert."""
    from sfsim.api.learners import learn
    from sfsim.editions.variants import parse_settings

    listed = options.split_list(players, "--players") if players is not None else []
    learnt = learn(
        out,
        like=like,
        games=None if games is None else options.parse_count(games),
        edition=edition,
        variant=variant,
        rules=parse_settings(settings),
        players=[options.parse_numbers(entry, "--players")[0] for entry in listed],
        against=against,
        seed=seed,
        resume=resume,
        overwrite=overwrite,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    print_findings(learnt.findings, form)
