"""`sfsim compare`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import lab_options, options
from sfsim.cli.options import Format
from sfsim.cli.output import choose_encoding, notice, print_frame, say
from sfsim.errors import InputError
from sfsim.text.plain import markdown_text, one_line

if TYPE_CHECKING:
    from sfsim.api.comparisons import Comparison

_PRECISION = re.compile(r"(\d{0,9}\.?\d{1,9}(?:e-?\d)?) ?(%|pp|points?)?")
_FRACTIONS_BELOW = 0.1


def compare(
    context: typer.Context,
    named: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VARIANT]...", help="Built-in variants, files or edition folders."),
    ] = None,
    variants: Annotated[
        list[str] | None,
        typer.Option(
            "--variant", metavar="NAME_OR_FILE", help="The same as VARIANT: each is a side."
        ),
    ] = None,
    settings: options.SetOption = None,
    baseline: Annotated[
        list[str] | None,
        typer.Option(
            "--baseline",
            metavar="VARIANT_OR_EDITION",
            help="What to compare with; repeat it to lay variants on. Default: --edition as it is.",
        ),
    ] = None,
    edition: options.EditionOption = "san_francisco",
    players: lab_options.CountsOption = None,
    bots: options.BotsOption = None,
    rotate: options.RotateOption = True,
    games: Annotated[
        str | None,
        typer.Option(
            "--games",
            metavar="N",
            help="For each side and player count. Default: 30k, or 50k of quicker bots.",
        ),
    ] = None,
    precision: Annotated[
        str | None,
        typer.Option(
            "--precision",
            metavar="POINTS",
            help="Play enough games to know each change in a win share to ± this, such as 0.5%.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    out: lab_options.PageOption = None,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Ask what a house rule changes: a baseline against variants, on the same deals.

    --set changes only the variants' side. For example: sfsim compare --set cars=18
    """
    from sfsim.api.comparisons import compare
    from sfsim.editions.variants import parse_settings

    out = lab_options.hold_page_folder(context, out, overwrite)
    result = compare(
        [*(named or ()), *(variants or ())],
        rules=parse_settings(settings),
        baseline=baseline,
        edition=edition,
        players=lab_options.parse_counts(players),
        bots=options.parse_bots(bots),
        games=None if games is None else options.parse_count(games),
        precision=None if precision is None else parse_precision(precision),
        seed=seed,
        rotate=rotate,
        threads=threads,
        scheduler=scheduler,
        progress=True,
    )
    if form.is_data:
        notes = [*map(one_line, result.notes)]
        print_frame(result.frame, form, answer=result.answer(), notes=notes)
    else:
        _print_for_people(result, form)
    if out is not None:
        command = lab_options.command_again(context, result.seed)
        notice(f"Wrote {result.write_page(out, overwrite=overwrite, command=command)}")


def parse_precision(text: str) -> float:
    """Percentage points as a fraction. A bare 0.01 can only be meant as a fraction already."""
    from sfsim.api.comparisons import COARSEST_PRECISION, FINEST_PRECISION

    found = _PRECISION.fullmatch(text.strip().lower())
    number = float(found[1]) if found else 0.0
    share = number if found and not found[2] and number < _FRACTIONS_BELOW else number / 100
    if not FINEST_PRECISION <= share <= COARSEST_PRECISION:
        raise InputError(
            f"--precision takes percentage points from {FINEST_PRECISION:.2%} to "
            f"{COARSEST_PRECISION:.0%}, such as 0.5%, not '{text}'."
        )
    return share


def _print_for_people(result: "Comparison", form: Format) -> None:
    """A terminal gets short tables, so that the answer above them stays in view."""
    from sfsim.api.comparisons import LEGEND
    from sfsim.stats.readable import changes_for_people, main_changes

    def tell(lines: list[str]) -> None:
        say("\n\n".join(text(x.strip()) for x in lines) if is_file else "\n".join(map(text, lines)))

    choose_encoding(form)
    is_file = form == Format.MARKDOWN
    text = markdown_text if is_file else one_line
    tell(result.answer())
    for rows in result.frame.partition_by("name", "players"):
        heading = f"{text(rows['name'][0])}, {rows['players'][0]} players"
        say(f"\n### {heading}\n" if is_file else f"\n{heading}")
        print_frame(changes_for_people(rows if is_file else main_changes(rows)), form)
    say()
    rest = "Other measures with no clear change are left out; --format markdown has them all."
    tell([LEGEND, *[rest] * (not is_file), *result.notes])
