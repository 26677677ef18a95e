"""`sfsim advise`."""

from dataclasses import replace
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.lab_options import command_again
from sfsim.cli.output import print_findings

_MOST_GAMES = 1_000_000


def advise(
    context: typer.Context,
    seat: Annotated[int, typer.Option("--seat", metavar="N", help="Yours; 1 goes first.")],
    tickets: Annotated[
        list[str],
        typer.Option(
            "--tickets",
            "--ticket",
            metavar="A,B",
            help='Your opening tickets, by any part of their ends: "alc-twin, market-sunset".',
        ),
    ],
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
        str, typer.Option("--bots", metavar="BOT", help="Who plays on, in every seat.")
    ] = "expert",
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each option.")] = "5000",
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Rank which opening tickets to keep and where to put a stack, for one deal."""
    from sfsim.bots.catalogue import load_bot
    from sfsim.bots.fitted import expert_caution
    from sfsim.editions.keys import check_whole
    from sfsim.editions.variants import parse_settings, resolve_edition
    from sfsim.lab.advise_question import read_question
    from sfsim.runs.compute import Compute
    from sfsim.runs.plan import choose_seed
    from sfsim.runs.progress import ProgressBar

    resolved = resolve_edition(edition, variant, parse_settings(settings))
    players = resolved.default_players if players is None else players
    typed = (given or () for given in (tickets, kept, cards, placed))
    question = read_question(resolved, players, seat, *typed)
    count = check_whole("--games", options.parse_count(games), 1, _MOST_GAMES)
    play = load_bot(bot, resolved, players), count, choose_seed(seed)
    compute = Compute(threads, progress=ProgressBar())
    from sfsim.lab.advise import advise as rank  # last, so that a refusal need not wait for numba

    found = rank(question, *play, compute)
    cautions = expert_caution([resolved], play[:1], command_again(context, play[2]))
    print_findings(replace(found, notes=(*found.notes, *cautions)), form)
