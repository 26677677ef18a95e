"""`sfsim map tickets` and `sfsim map colours`: a better edition, in a folder of its own."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import lab_options, options
from sfsim.cli.map_options import (
    Board,
    BoardOption,
    Folder,
    as_typed,
    name_board,
    resolve_board,
    written_text,
)
from sfsim.cli.options import Format
from sfsim.cli.output import notice, print_frame, say
from sfsim.text.plain import one_line

if TYPE_CHECKING:
    import polars as pl


def tickets(
    out: Folder,
    board: Board = None,
    edition: BoardOption = None,
    count: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Tickets in all. Default: as many as now, or as suits the board."
        ),
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(
            metavar="EDITION",
            help="Whose lengths to follow. Default: the built-in nearest in size.",
        ),
    ] = None,
    keep: Annotated[
        bool,
        typer.Option("--keep", help="Keep the edition's own tickets, repriced where they need it."),
    ] = False,
    within: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="Near enough to a fair share. Default: 4 percentage points."
        ),
    ] = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    players: lab_options.CountsOption = None,
    bots: options.BotsOption = "expert",
    games: Annotated[
        str | None, typer.Option(metavar="N", help="For each trial. Default: enough for --within.")
    ] = None,
    seed: options.SeedOption = None,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Propose a deck of tickets that covers the board, and price it by play.

    The figures printed are from deals that the search never saw.
    """
    from sfsim.editions.folder import load_edition
    from sfsim.lab.deck.propose import propose_tickets
    from sfsim.lab.deck.result import SHARES
    from sfsim.maps.exporting import write_edition
    from sfsim.runs.compute import Compute
    from sfsim.runs.progress import ProgressBar

    source = resolve_board(board, edition, variant, settings)
    out = _check_out(out, overwrite, name_board(board, edition), like)
    deck = propose_tickets(
        source,
        count,
        like=None if like is None else load_edition(like),
        keep=keep,
        players=lab_options.parse_counts(players),
        bots=options.split_list(bots, "--bots"),
        within=within,
        games=None if games is None else options.parse_count(games),
        seed=seed,
        compute=Compute(threads, scheduler, ProgressBar()),
        second_opinion=f"sfsim tune tickets --edition {as_typed(out)}",
    )
    write_edition(deck.edition, out, overwrite)
    frame = deck.table() if form.is_data else _for_people(deck.table())
    print_frame(frame, form, percent=(*SHARES, "after"), notes=_lines(deck.summary()))
    _finish(written_text(out, deck.edition), form)


def colours(
    out: Folder,
    board: Board = None,
    edition: BoardOption = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    overwrite: options.OverwriteOption = False,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Recolour as few lanes as it takes to suit the deck.

    Colours get nearly equal spaces, twin lanes differ, and no location is all one colour. Grey
    stays grey.
    """
    from sfsim.maps.exporting import write_edition
    from sfsim.maps.recolouring import recolour

    source = resolve_board(board, edition, variant, settings)
    out = _check_out(out, overwrite, name_board(board, edition))
    result = recolour(source)
    write_edition(result.edition, out, overwrite)
    if result.changed or form != Format.TABLE:
        frame = result.table() if form.is_data else result.table().drop("lane")
        print_frame(frame, form, notes=_lines(result.summary()))
    else:
        say(result.summary())
    _finish(written_text(out, result.edition), form)


def _check_out(out: Path, overwrite: bool, *sources: str | None) -> Path:
    from sfsim.editions.folder import header_files
    from sfsim.maps.exporting import check_edition_out

    read = [file for source in sources if source is not None for file in header_files(source)]
    check_edition_out(out.expanduser(), overwrite, read)
    return out.expanduser()


def _for_people(table: "pl.DataFrame") -> "pl.DataFrame":
    telling = [column for column in ("players", "kept", "long") if table[column].n_unique() > 1]
    shown = ["from", "to", *telling, "spaces", *["points_before"] * table["kept"].any(), "points"]
    table = table.rename({"estimate": "after"})
    return table.select(*shown, "before", "after", "low", "high", "within")


def _lines(summary: str) -> list[str]:
    return [one_line(line) for line in summary.split("\n")]


def _finish(text: str, form: Format) -> None:
    (say if form == Format.TABLE else notice)(text)
