"""`sfsim editions` and `sfsim rules`: what there is to play, and what can be changed."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.options import EditionOption, Format, FormatOption, SetOption, VariantOption
from sfsim.cli.output import print_listing, say
from sfsim.errors import InputError
from sfsim.text.plain import one_line


def editions(
    variants: Annotated[bool, typer.Option("--variants", help="List only the variants.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the built-in editions and variants."""
    from sfsim.api.listings import list_editions, list_variants

    if not variants:
        print_listing(list_editions(), form)
    # JSON and CSV hold one table.
    if not variants and not form.is_data:
        say()
    if variants or not form.is_data:
        print_listing(list_variants(), form)


def rules(
    edition: EditionOption = "san_francisco",
    variant: VariantOption = None,
    settings: SetOption = None,
    form: FormatOption = Format.TABLE,
    sheet: Annotated[
        Path | None,
        typer.Option("--sheet", metavar="FILE.html", help="Write what differs as a page to print."),
    ] = None,
    figure: Annotated[
        bool,
        typer.Option("--figure/--no-figure", help="Play games for the sheet's before and after."),
    ] = True,
    bots: Annotated[
        str | None, typer.Option("--bots", metavar="NAME", help="Who plays them. Default: master.")
    ] = None,
    games: Annotated[
        str | None,
        typer.Option(
            "--games",
            metavar="N",
            help="For each side and player count. Default: 4k, or 16k of quicker bots.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the sheet.")] = False,
    threads: options.ThreadsOption = None,
) -> None:
    """List every rule key with its value, range and meaning, or write a variant's sheet."""
    from sfsim.editions.variants import parse_settings

    if sheet is None:
        if not figure or overwrite or (bots, games, seed, threads) != (None,) * 4:
            raise InputError("That option is for a sheet. Add --sheet FILE.html, or leave it out.")
        from sfsim.api.listings import list_rules

        print_listing(list_rules(edition, variant=variant, rules=parse_settings(settings)), form)
        return
    from sfsim.api import sheets

    written = sheets.sheet(
        variant,
        edition=edition,
        rules=parse_settings(settings),
        figure=figure,
        bots=bots,
        games=None if games is None else options.parse_count(games),
        seed=seed,
        out=sheet,
        overwrite=overwrite,
        threads=threads,
        progress=True,
    )
    notes = [*written.notes, f"Wrote {sheet}. Open it in a browser to print it."]
    print_listing(written, form, [*map(one_line, notes)])
