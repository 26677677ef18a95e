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
    bots: options.BotsOption = "expert",
    rotate: options.RotateOption = True,
    games: Annotated[
        str, typer.Option("--games", metavar="N", help="For each point and player count.")
    ] = "20k",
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
        bots=options.split_list(bots, "--bots"),
        rotate=rotate,
        games=options.parse_count(games),
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    command = lab_options.command_again(context, result.seed)
    answer, notes = result.answer(command), [*map(one_line, result.notes)]
    if form.is_data:
        print_frame(result.table(), form, answer=answer, notes=notes)
    else:
        hint = ["For plots, add --out DIR."] * (out is None)
        print_frame(result.grid(), form, answer=answer, notes=[LEGEND, *notes, *hint])
    if out is not None:
        notice(f"Wrote {result.write_page(out, overwrite=overwrite, command=command)}")
