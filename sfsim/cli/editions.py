"""`sfsim editions` and `sfsim rules`: what there is to play, and what can be changed."""

from typing import Annotated

import typer

from sfsim.cli.options import EditionOption, Format, FormatOption, SetOption, VariantOption
from sfsim.cli.output import print_rows, say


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
    edition: EditionOption = "san_francisco",
    variant: VariantOption = None,
    settings: SetOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List every rule key with its value, range and meaning."""
    from sfsim.editions.toml_files import toml_value
    from sfsim.editions.variants import parse_settings, resolve_edition

    resolved = resolve_edition(edition, variant, parse_settings(settings))
    values = {k: v if form == Format.JSON else toml_value(v) for k, v in resolved.rules.items()}
    rows = [(k.name, values[k.name], k.shape.describe(), k.meaning) for k in resolved.family.keys]
    note = (
        f"The rules of {resolved.name}. Change one with --set KEY=VALUE. Any but players and "
        "colours may be a table by player count, like --set 'seat_points={2=[0,1],3=[0,0,2]}'."
    )
    print_rows(("key", "value", "range", "meaning"), rows, form, notes=[note])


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
