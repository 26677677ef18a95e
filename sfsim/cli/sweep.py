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
    import polars as pl

    from sfsim.editions.variants import parse_settings, resolve_edition
    from sfsim.lab.sides import resolve_side
    from sfsim.lab.sweep import parse_sweep, pick_metrics, sweep
    from sfsim.stats.readable import points_for_people

    out = lab_options.check_page_folder(out, overwrite)
    base = resolve_side(resolve_edition(edition), variant, parse_settings(settings))
    dials = parse_sweep(keys, base.edition)
    experiment = lab_options.prepare(base.edition, bots, players, seed, threads, scheduler, rotate)
    chosen = pick_metrics(options.split_list(metrics, "--metrics") if metrics else [], experiment)
    result = sweep(base, dials, experiment, options.parse_count(games))
    command = lab_options.command_again(context, experiment.seed)
    notes = [*map(one_line, [*result.notes, *result.findings, *result.cautions(command)])]
    if form.is_data:
        rows = result.frame.filter(pl.col("metric").is_in(chosen)) if chosen else result.frame
        print_frame(rows, form, notes=notes)
    else:
        table = points_for_people(result.frame, result.keys, chosen or result.main_metrics)
        legend = "* marks a change from the baseline; ± is the widest interval in a column."
        hint = ["For plots, add --out DIR."] * (out is None)
        print_frame(table, form, notes=[legend, *notes, *hint])
    if out is not None:
        from sfsim.report.sweep_page import sweep_page
        from sfsim.report.writing import write_page

        page = sweep_page(result, chosen, command)
        notice(f"Wrote {write_page(page, out, overwrite=overwrite)}")
