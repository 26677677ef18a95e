"""`sfsim editions` and `sfsim rules`: what there is to play, and what can be changed."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import lab_options, options
from sfsim.cli.options import EditionOption, Format, FormatOption, SetOption, VariantOption
from sfsim.cli.output import print_rows, say
from sfsim.errors import InputError
from sfsim.text.plain import one_line

if TYPE_CHECKING:
    from sfsim.lab.tuning.fair.sheet import Sheet


def editions(
    variants: Annotated[bool, typer.Option("--variants", help="List only the variants.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the built-in editions and variants."""
    if not variants:
        _print_editions(form)
    # JSON and CSV hold one table.
    if not variants and not form.is_data:
        say()
    if variants or not form.is_data:
        _print_variants(form)


def rules(
    context: typer.Context,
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
        str | None, typer.Option("--bots", metavar="NAME", help="Who plays them. Default: expert.")
    ] = None,
    games: Annotated[
        str | None,
        typer.Option(
            "--games",
            metavar="N",
            help="For each side and player count. Default: 16k, or 4k for master.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the sheet.")] = False,
    threads: options.ThreadsOption = None,
) -> None:
    """List every rule key with its value, range and meaning, or write a variant's sheet."""
    from sfsim.editions.toml_files import toml_value
    from sfsim.editions.variants import parse_settings, resolve_edition

    if sheet is not None:
        from sfsim.api.sheets import write_sheet
        from sfsim.runs.compute import Compute
        from sfsim.runs.progress import ProgressBar

        written = write_sheet(
            sheet.expanduser(),
            edition,
            variant or (),
            parse_settings(settings),
            Compute(threads, progress=ProgressBar()),
            figure=figure,
            bots=bots,
            games=None if games is None else options.parse_count(games),
            seed=seed,
            overwrite=overwrite,
            command=lab_options.command_again(context, seed),
        )
        _print_sheet(written, sheet, form)
        return
    if not figure or overwrite or (bots, games, seed, threads) != (None,) * 4:
        raise InputError("That option is for a sheet. Add --sheet FILE.html, or leave it out.")

    resolved = resolve_edition(edition, variant, parse_settings(settings))
    values = {k: v if form == Format.JSON else toml_value(v) for k, v in resolved.rules.items()}
    rows = [(k.name, values[k.name], k.shape.describe(), k.meaning) for k in resolved.family.keys]
    note = (
        f"The rules of {resolved.name}. Change one with --set KEY=VALUE. Any but players and "
        "colours may be a table by player count, like --set 'seat_points={2=[0,1],3=[0,0,2]}'."
    )
    print_rows(("key", "value", "range", "meaning"), rows, form, notes=[note])


def _print_sheet(sheet: "Sheet", file: Path, form: Format) -> None:
    rules = sheet.rules
    rows = [("any", text) for text in (*rules.always, *rules.board)]
    rows += [(str(count), text) for count, own in rules.by_players.items() for text in own]
    rows += [("any", ticket.describe()) for ticket in rules.tickets]
    notes = ["These rules change nothing that a player would notice."] * rules.is_empty
    notes += [*sheet.verdicts, *sheet.cautions, f"Wrote {file}. Open it in a browser to print it."]
    print_rows(("players", "rule"), rows, form, notes=[*map(one_line, notes)])


def _print_editions(form: Format) -> None:
    from sfsim.editions.folder import built_in_editions, load_edition

    rows = []
    for name in built_in_editions():
        edition = load_edition(name)
        counts = edition.rules["players"]
        players = counts if form == Format.JSON else f"{min(counts)} to {max(counts)}"
        sizes = map(len, (edition.locations, edition.lanes, edition.tickets))
        rows.append((name, edition.name, players, *sizes))
    print_rows(("edition", "name", "players", "locations", "lanes", "tickets"), rows, form)


def _print_variants(form: Format) -> None:
    from sfsim.editions.toml_files import toml_line
    from sfsim.editions.variants import built_in_variants, load_variant

    rows = []
    for name in built_in_variants():
        variant = load_variant(name)
        changes = "; ".join(toml_line(key, value) for key, value in variant.rules.items())
        rows.append((name, variant.rules if form == Format.JSON else changes, variant.description))
    print_rows(("variant", "rules", "description"), rows, form)
