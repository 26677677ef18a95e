"""`sfsim tournament`."""

from dataclasses import replace
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.options import Format
from sfsim.cli.output import print_findings, print_frame, say


def tournament(
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots",
            metavar="A,B[,C...]",
            help="Built-ins, or .toml or .py files. Default: the quick built-ins, two at a table.",
        ),
    ] = None,
    players: options.PlayersOption = None,
    games: Annotated[
        str, typer.Option("--games", metavar="N", help="At each table, such as 5000 or 250k.")
    ] = "20k",
    edition: options.EditionOption = "san_francisco",
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    seed: options.SeedOption = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Print a row for each pair of bots, with its interval.")
    ] = False,
    out: options.OutOption = None,
    resume: options.ResumeOption = False,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Rate bots against each other, playing each deal in every seating.

    With more bots than seats, every table of them is played. --out keeps each table's run.
    """
    from sfsim.api.tournaments import tournament
    from sfsim.editions.variants import parse_settings
    from sfsim.stats.findings import HANDFULS
    from sfsim.stats.prose import low_and_high

    result = tournament(
        options.parse_bots(bots),
        players=players,
        games=options.parse_count(games),
        edition=edition,
        variant=variant,
        rules=parse_settings(settings),
        seed=seed,
        pairs=pairs,
        out=out,
        resume=resume,
        overwrite=overwrite,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    table, meetings = result.standings.bots, result.standings.head_to_head
    if pairs:
        notes = (*meetings.notes, low_and_high(), *table.notes[-2:])
        print_findings(replace(meetings, answer=table.answer, notes=notes), form)
    elif form.is_data:
        print_frame(result.table(), form, answer=table.answer, notes=table.notes)
    else:
        matrix = result.standings.matrix_for_people
        print_frame(table.for_people, form, percent=table.percent, answer=table.answer)
        say()
        notes = (*meetings.notes, *[HANDFULS] * table.has_handfuls, *table.notes)
        print_frame(matrix, form, percent=matrix.columns, notes=notes)
