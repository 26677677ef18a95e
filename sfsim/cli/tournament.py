"""`sfsim tournament`."""

from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.lab_options import command_again
from sfsim.cli.options import Format
from sfsim.cli.output import notice, print_frame, say


def tournament(
    context: typer.Context,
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
    from sfsim.bots.catalogue import DEFAULT_BOT
    from sfsim.bots.fitted import expert_caution
    from sfsim.bots.spec import Bot
    from sfsim.editions.variants import parse_settings, resolve_edition
    from sfsim.lab.tournament import play_tournament
    from sfsim.runs.compute import Compute
    from sfsim.runs.progress import ProgressBar

    resolved = resolve_edition(edition, variant, parse_settings(settings))
    result = play_tournament(
        resolved,
        None if bots is None else options.split_list(bots, "--bots"),
        options.parse_count(games),
        players=players,
        seed=seed,
        out=out and out.expanduser(),
        compute=Compute(threads, scheduler, ProgressBar()),
        resume=resume,
        overwrite=overwrite,
    )
    table, meetings, matrix = result.bots, result.head_to_head, result.matrix
    names, command = table.frame["bot"].to_list(), command_again(context, seed)
    if "master" not in names:
        entrants = (Bot(name, "") for name in names)
        for line in expert_caution([resolved], entrants, command, f"master,{bots or DEFAULT_BOT}"):
            notice(line)
    if pairs:
        notes = (table.notes[0], *meetings.notes)
        print_frame(meetings.frame, form, percent=meetings.percent, notes=notes)
    elif form.is_data:
        frame = table.frame.join(matrix, "bot", maintain_order="left")
        print_frame(frame, form, notes=table.notes)
    else:
        print_frame(table.for_people, form, percent=table.percent)
        say()
        print_frame(matrix, form, percent=matrix.columns, notes=(*table.notes, *meetings.notes))
