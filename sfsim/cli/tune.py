"""`sfsim tune`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import lab_options, options
from sfsim.cli.options import Format
from sfsim.cli.output import print_frame
from sfsim.errors import InputError
from sfsim.storage import check_file, write_files
from sfsim.text.plain import one_line

if TYPE_CHECKING:
    from sfsim.lab.tuning.tune import Tuning

_FIGURES = ("before", "estimate", "low", "high", "target")


def tune(
    context: typer.Context,
    goal: Annotated[
        str,
        typer.Argument(
            metavar="seats|tickets|length",
            help="Fair seats, tickets of equal worth, or a game length.",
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
            help="Near enough. Default: 1 point for seats, 4 points for tickets, 1 turn.",
        ),
    ] = None,
    edition: options.EditionOption = "san_francisco",
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    players: lab_options.CountsOption = None,
    bots: options.BotsOption = "expert",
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

    The figures printed are from deals that the search never saw. If no one rule suits all
    --players, each count also gets a file of its own.
    """
    from sfsim.editions.variants import (
        combine,
        load_variants,
        parse_settings,
        resolve_edition,
        variant_text,
    )
    from sfsim.lab.rule_ranges import split_keys
    from sfsim.lab.tuning.goals import make_goal
    from sfsim.lab.tuning.tune import as_variant, tune

    aim = make_goal(goal, turns, within, None if games is None else options.parse_count(games))
    start = combine(load_variants(variant))
    standard = resolve_edition(edition)
    given = standard.family.clean_rules(parse_settings(settings))
    played = resolve_edition(standard, variant, given)
    start = replace(start, rules=standard.family.clean_rules(start.rules) | given)
    experiment = lab_options.prepare(played, bots, players, seed, threads, scheduler)
    files = _check_files(out.expanduser(), experiment.counts, overwrite)
    result = tune(played, aim, [key for text in keys or () for key in split_keys(text)], experiment)
    found = zip(result.proposals, files, strict=False)
    write_files({file: variant_text(as_variant(p, result, start)) for p, file in found})
    judged = [played, *(proposal.change.apply(played) for proposal in result.proposals)]
    cautions = experiment.expert_caution(
        judged, lab_options.command_again(context, experiment.seed)
    )
    _print(result, files, cautions, form)


def _check_files(out: Path, counts: list[int], overwrite: bool) -> list[Path]:
    """The file for all counts, then those that each count may need."""
    from sfsim.lab.tuning.tune import is_tuned

    check_file(out, ".toml", overwrite=overwrite)
    own = [out.with_stem(f"{out.stem}-{players}p") for players in counts if len(counts) > 1]
    for file in own:
        if file.exists() and not is_tuned(file):
            raise InputError(
                f"The search may need to write {file}, which sfsim tune did not write. Move it, "
                "or give another --out."
            )
        check_file(file, ".toml", overwrite=overwrite)
    return [out, *own]


def _print(result: "Tuning", files: list[Path], cautions: list[str], form: Format) -> None:
    import polars as pl

    found = list(zip(result.proposals, files, strict=False))
    frame = pl.concat(p.figures.with_columns(file=pl.lit(str(file))) for p, file in found)
    lines = [f"{proposal.verdict(result.goal)} Wrote {file}." for proposal, file in found]
    if len(found) > 1:
        lines.insert(
            1, "That is the nearest single rule found, so each count was also searched alone."
        )
    lines += [
        f"{file} is from an earlier search, and was left as it is."
        for file in files[len(found) :]
        if file.exists()
    ]
    shown = ["file"] * (len(found) > 1) + ["players", "label"]
    shown += [c for c in ("points_before", "points", *_FIGURES, "within") if c in frame.columns]
    if form.is_data:
        frame = frame.select("file", "players", pl.exclude("file", "players"))
    else:
        frame = frame.select(shown).rename({"label": "figure", "estimate": "after"})
    percent = (*_FIGURES, "after") if result.goal.unit == "share" else ()
    print_frame(
        frame, form, percent=percent, notes=[*map(one_line, [*result.notes, *lines, *cautions])]
    )
