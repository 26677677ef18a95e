"""`sfsim sweep`."""

from typing import Annotated

import typer

from sfsim.cli import lab_options, options
from sfsim.cli.options import Format
from sfsim.cli.output import notice, print_frame
from sfsim.text.plain import one_line


def sweep(
    context: typer.Context,
    keys: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY=VALUES [KEY=VALUES]",
            help="Such as cars=14..24:2 (ends included), hand_limit=6,8 or seat_points.2=0..4.",
        ),
    ],
    metrics: Annotated[
        str | None,
        typer.Option(
            "--metrics", metavar="A,B", help="Default: the main ones, or all in JSON and CSV."
        ),
    ] = None,
    edition: options.EditionOption = "san_francisco",
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    players: lab_options.CountsOption = None,
    bots: options.BotsOption = None,
    rotate: options.RotateOption = True,
    games: Annotated[
        str | None,
        typer.Option(
            "--games",
            metavar="N",
            help="For each point and player count. Default: 10k, or 20k of quicker bots.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    out: lab_options.PageOption = None,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Try one rule key over a range, or a grid of two, on the same deals.

    --variant and --set apply to every point and to the baseline. --out writes the plots.
    """
    from sfsim.api.sweeps import LEGEND, sweep
    from sfsim.editions.variants import parse_settings

    out = lab_options.hold_page_folder(context, out, overwrite)
    result = sweep(
        keys,
        metrics=options.split_list(metrics, "--metrics") if metrics else None,
        edition=edition,
        variant=variant,
        rules=parse_settings(settings),
        players=lab_options.parse_counts(players),
        bots=options.parse_bots(bots),
        rotate=rotate,
        games=None if games is None else options.parse_count(games),
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    answer, notes = result.answer(), [*map(one_line, result.notes)]
    if form.is_data:
        print_frame(result.table(), form, answer=answer, notes=notes)
    else:
        hint = ["For plots, add --out DIR."] * (out is None)
        print_frame(result.grid(), form, answer=answer, notes=[LEGEND, *notes, *hint])
    if out is not None:
        command = lab_options.command_again(context, result.seed)
        notice(f"Wrote {result.write_page(out, overwrite=overwrite, command=command)}")
