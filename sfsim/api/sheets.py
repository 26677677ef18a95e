"""`sfsim rules --sheet`: any variant as a page to print."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sfsim.bots.catalogue import DEFAULT_BOT
from sfsim.editions.variants import built_in_sheet, load_variants, resolve_edition
from sfsim.errors import InputError
from sfsim.lab.tuning.fair.sheet import Sheet, measure_sheet, plain_sheet
from sfsim.report.sheet import check_sheet_file, sheet_html
from sfsim.runs.compute import Compute
from sfsim.storage import write_file


def write_sheet(
    out: Path,
    edition: str,
    variant: Sequence[str],
    rules: Mapping[str, Any],
    compute: Compute,
    *,
    figure: bool = True,
    bots: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    overwrite: bool = False,
    command: str = "",
) -> Sheet:
    """A shipped sheet is copied, unless something else is asked. `command` is for a caution."""
    usual, variants = resolve_edition(edition), load_variants(variant)
    if not (variants or rules):
        raise InputError(
            "A sheet tells what differs from the usual rules. Give --variant or --set, such as "
            "--variant fair_seats."
        )
    changed = resolve_edition(usual, variants, rules)
    check_sheet_file(out, "--sheet", overwrite=overwrite)
    sheet = plain_sheet(usual, changed, variants, is_altered=bool(rules))
    is_plain = figure and len(variant) == 1 and not rules and (bots, games, seed) == (None,) * 3
    if is_plain and (shipped := built_in_sheet(variant[0])) and usual == resolve_edition():
        write_file(out, shipped.read_bytes())
        return sheet
    if figure and not sheet.rules.is_empty:
        judge = bots or DEFAULT_BOT
        sheet = measure_sheet(sheet, usual, changed, judge, games, seed, compute, command)
    write_file(out, sheet_html(sheet))
    return sheet
