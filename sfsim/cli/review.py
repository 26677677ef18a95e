"""`sfsim review`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import print_frame, say

_FOR_PEOPLE = ("turn", "seat", "played", "best", "win_share", "loss", "grade")


def review(
    source: Annotated[
        Path, typer.Argument(metavar="GAME.json|RUN", help="A saved game, or a run's folder.")
    ],
    game: Annotated[
        int | None, typer.Option("--game", metavar="N", help="Which of a run's, from 0.")
    ] = None,
    seats: Annotated[
        list[int] | None, typer.Option("--seat", metavar="N", help="Default: every seat.")
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            "--bots", metavar="A[,B...]", help="Who judges, and any .py bots that played the run."
        ),
    ] = "grandmaster",
    show_all: Annotated[
        bool, typer.Option("--all", help="List good decisions too, as JSON and CSV always do.")
    ] = False,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Show what each decision of a game cost, and why."""
    from sfsim.api import reviews

    named = options.split_list(bots, "--bots")
    found = reviews.review(source, game, seat=seats, bots=named, threads=threads, progress=True)
    frame = found.table()
    if form == options.Format.TABLE and not show_all:
        say(found.summary())
        return
    if form == options.Format.TABLE:
        frame = frame.select(_FOR_PEOPLE)
    elif not form.is_data:
        frame = (frame if show_all else frame.drop_nulls("grade")).select(*_FOR_PEOPLE, "reason")
    print_frame(frame, form, percent=reviews.PERCENT, notes=found.notes(), answer=found.warnings())
