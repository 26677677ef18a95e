"""`sfsim advise`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.lab_options import was_typed
from sfsim.cli.output import print_findings


def advise(
    context: typer.Context,
    position: Annotated[
        Path | None,
        typer.Option("--position", metavar="FILE.toml", help="Any position, in place of a deal."),
    ] = None,
    seat: Annotated[
        int | None, typer.Option("--seat", metavar="N", help="Yours; 1 goes first.")
    ] = None,
    tickets: Annotated[
        list[str] | None,
        typer.Option(
            "--tickets",
            "--ticket",
            metavar="A,B",
            help='Your opening tickets, by any part of their ends: "alc-twin, market-sunset".',
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="Default: 4.")
    ] = None,
    cards: Annotated[
        list[str] | None,
        typer.Option("--cards", metavar="A,B", help="Your starting cards, such as red,ferry."),
    ] = None,
    placed: Annotated[
        list[str] | None,
        typer.Option("--placed", metavar="PLACE", help="Where spare stacks have gone so far."),
    ] = None,
    kept: Annotated[
        list[str] | None,
        typer.Option("--keep", metavar="A[,B]", help="The tickets kept, if you have decided."),
    ] = None,
    edition: options.EditionOption = "san_francisco",
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    bot: Annotated[
        str | None,
        typer.Option(
            "--bots",
            metavar="BOT",
            help="Who plays on. Default: master, or grandmaster for a position.",
        ),
    ] = None,
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each option.")] = "5000",
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Rank the moves of any position, or the tickets to keep and places for a stack in a deal."""
    from sfsim.api.advice import advise
    from sfsim.editions.variants import parse_settings

    result = advise(
        position,
        seat=seat,
        tickets=tickets,
        players=players,
        cards=cards,
        placed=placed,
        keep=kept,
        edition=edition if was_typed(context, "edition") else None,
        variant=variant,
        rules=parse_settings(settings),
        bots=bot,
        games=options.parse_count(games) if was_typed(context, "games") else None,
        seed=seed,
        threads=threads,
        progress=True,
    )
    print_findings(result.findings, form)
