"""`sfsim advise`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.lab_options import command_again
from sfsim.cli.output import print_findings
from sfsim.errors import InputError

_MOST_GAMES = 1_000_000
_OF_A_DEAL = {
    "kept": "--keep",
    **{name: f"--{name}" for name in ("seat", "tickets", "players", "cards", "placed")},
    "games": "--games, and set the effort as --bots grandmaster:rollouts=N",
}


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
        str,
        typer.Option("--bots", metavar="BOT", help="Who plays on; for a position, grandmaster."),
    ] = "expert",
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each option.")] = "5000",
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Rank the moves of any position, or the tickets to keep and places for a stack in a deal."""
    from sfsim.editions.variants import parse_settings, resolve_edition

    given = {
        name
        for name in context.params
        if getattr(context.get_parameter_source(name), "name", "") == "COMMANDLINE"
    }
    if position is not None:
        if extra := [flag for name, flag in _OF_A_DEAL.items() if name in given]:
            raise InputError(f"--position describes the whole table. Leave out {extra[0]}.")
        from sfsim.games.game import ANALYST, Game
        from sfsim.lab.advise_position import advise_on_position

        named = edition if "edition" in given else None
        rules = parse_settings(settings)
        game = Game.from_position(position, edition=named, variant=variant, rules=rules)
        print_findings(advise_on_position(game, bot if "bot" in given else ANALYST), form)
        return
    if seat is None or tickets is None:
        raise InputError(
            f"Missing option '{'--seat' if seat is None else '--tickets'}'. Give --seat and "
            "--tickets for an opening, or --position FILE.toml for any later turn."
        )
    from sfsim.bots.catalogue import load_bot
    from sfsim.bots.fitted import expert_caution
    from sfsim.editions.keys import check_whole
    from sfsim.lab.advise_question import read_question
    from sfsim.runs.compute import Compute
    from sfsim.runs.plan import choose_seed
    from sfsim.runs.progress import ProgressBar

    resolved = resolve_edition(edition, variant, parse_settings(settings))
    players = resolved.default_players if players is None else players
    typed = (entries or () for entries in (tickets, kept, cards, placed))
    question = read_question(resolved, players, seat, *typed)
    count = check_whole("--games", options.parse_count(games), 1, _MOST_GAMES)
    play = load_bot(bot, resolved, players), count, choose_seed(seed)
    compute = Compute(threads, progress=ProgressBar())
    from sfsim.lab.advise import advise as rank  # last, so that a refusal need not wait for numba

    found = rank(question, *play, compute)
    cautions = expert_caution([resolved], play[:1], command_again(context, play[2]))
    print_findings(replace(found, notes=(*found.notes, *cautions)), form)
