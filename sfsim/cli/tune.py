"""`sfsim tune`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import lab_options, options
from sfsim.cli.options import Format
from sfsim.cli.output import print_frame
from sfsim.text.paths import typed_path
from sfsim.text.plain import one_line

if TYPE_CHECKING:
    from sfsim.api.tuning import FairRules, Tuning

_FIGURES = ("before", "estimate", "low", "high", "target")


def tune(
    goal: Annotated[
        str,
        typer.Argument(
            metavar="fair|seats|tickets|length",
            help="Fair rules to print; or only even seats, tickets of equal worth, or a length.",
        ),
    ],
    keys: Annotated[
        list[str] | None,
        typer.Option(
            "--key",
            "--keys",
            metavar="KEY[=VALUES]",
            help="A key to search, such as seat_cards or cars=14..20; repeatable.",
        ),
    ] = None,
    turns: Annotated[
        float | None,
        typer.Option("--turns", metavar="N", help="The length, in all players' turns."),
    ] = None,
    within: Annotated[
        float | None,
        typer.Option(
            "--within",
            metavar="X",
            help="Near enough. Default: 1.5 points for fair, 1 for seats, 4 for tickets; 1 turn.",
        ),
    ] = None,
    tickets: Annotated[
        bool, typer.Option("--tickets", help="With fair: even out the tickets too, at every count.")
    ] = False,
    sentences: Annotated[
        int | None,
        typer.Option(
            "--sentences", metavar="N", help="With fair: the most for a player count. Default: 3."
        ),
    ] = None,
    edition: options.EditionOption = "san_francisco",
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    players: lab_options.CountsOption = None,
    bots: options.BotsOption = None,
    games: Annotated[
        str | None,
        typer.Option("--games", metavar="N", help="For each trial. Default: enough for --within."),
    ] = None,
    seed: options.SeedOption = None,
    out: Annotated[
        Path, typer.Option("--out", metavar="FILE", help="The variant file to write.")
    ] = Path("tuned.toml"),
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Search for the smallest change of rules that meets a goal, and write it as a variant.

    fair finds one variant for every player count, and writes a sheet to print beside it. The other
    goals are for --players, and if no one rule suits them all, each count also gets a file of its
    own. The figures printed are from deals that the search never saw.
    """
    from sfsim.api.tuning import Tuning, tune
    from sfsim.editions.variants import parse_settings

    result = tune(
        goal,
        keys=keys or (),
        turns=turns,
        within=within,
        tickets=tickets,
        sentences=sentences,
        edition=edition,
        variant=variant,
        rules=parse_settings(settings),
        players=lab_options.parse_counts(players),
        bots=options.parse_bots(bots),
        games=None if games is None else options.parse_count(games),
        seed=seed,
        out=out,
        overwrite=overwrite,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    if isinstance(result, Tuning):
        _print(result, form)
    else:
        _print_fair(result, typed_path(out), form)


def _print(result: "Tuning", form: Format) -> None:
    frame = result.table()
    if not form.is_data:
        shown = ["file"] * (len(result.proposals) > 1) + ["players", "label"]
        shown += [c for c in ("points_before", "points", *_FIGURES, "within") if c in frame.columns]
        frame = frame.select(shown).rename({"label": "figure", "estimate": "after"})
    percent = (*_FIGURES, "after") if result.goal.unit == "share" else ()
    notes = [*map(one_line, result.notes)]
    print_frame(frame, form, percent=percent, answer=result.findings(), notes=notes)


def _print_fair(result: "FairRules", out: Path, form: Format) -> None:
    from sfsim.api.tuning import sheet_beside

    lines = result.findings(out)
    lines.append(
        f"Wrote the recommended rules to {out}. Their sheet to print is {sheet_beside(out)}."
    )
    if form.is_data:
        print_frame(result.table(), form, notes=[*map(one_line, lines)])
        return
    trades = result.trades().drop("rules")
    lines[:0] = ["Under each bot: how far from a fair share of the wins the furthest seat is.", ""]
    shown = lines if form == Format.TABLE else filter(None, map(str.strip, lines))
    print_frame(trades, form, percent=trades.columns[3:], notes=[*map(one_line, shown)])
