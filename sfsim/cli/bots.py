"""`sfsim bots` and `sfsim train`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import print_findings, print_listing


def bots(
    name: Annotated[
        str | None, typer.Argument(metavar="[BOT]", help="List this bot's weights instead.")
    ] = None,
    edition: options.EditionOption = "san_francisco",
    players: options.PlayersOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """List the built-in bots, or one bot's weights."""
    from sfsim.api.listings import list_bots

    print_listing(list_bots(name, edition=edition, players=players), form)


def train(
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The .toml file to write.")],
    like: Annotated[
        str, typer.Option("--like", metavar="BOT", help="The bot, or bare policy, to start from.")
    ] = "expert",
    against: Annotated[
        str, typer.Option("--against", metavar="A[,B...]", help="The field; self is the trainee.")
    ] = "planner,expert,self",
    editions: Annotated[
        str, typer.Option("--edition", metavar="A[,B...]", help="Repeat one to weigh it more.")
    ] = "san_francisco",
    players: Annotated[
        str | None,
        typer.Option(
            "--players", metavar="N[,M...]", help="Each gets its own weights. Default: 4."
        ),
    ] = None,
    games: Annotated[
        str, typer.Option("--games", metavar="N", help="To train on, for each player count.")
    ] = "1M",
    test_games: Annotated[
        str, typer.Option("--test-games", metavar="N", help="To measure on, against each rival.")
    ] = "10k",
    fixed: Annotated[
        str | None, typer.Option("--fix", metavar="A[,B...]", help="Weights to leave as they are.")
    ] = None,
    tastes: Annotated[
        list[str] | None,
        typer.Option(
            "--taste",
            metavar="COLUMN=POINTS",
            help="A style: count each unit that it has over its rivals as points; repeatable.",
        ),
    ] = None,
    description: Annotated[
        str, typer.Option("--description", metavar="TEXT", help="Stored in the file.")
    ] = "A trained bot.",
    seed: options.SeedOption = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Fit a bot's weights by CMA-ES, write them, and measure the bot on fresh deals."""
    from sfsim.api.learners import train
    from sfsim.editions.variants import parse_settings

    trained = train(
        out,
        like=like,
        against=options.split_list(against, "--against"),
        edition=options.split_list(editions, "--edition"),
        players=options.parse_numbers(players, "--players") if players else None,
        games=options.parse_count(games),
        test_games=options.parse_count(test_games, "--test-games"),
        fix=options.split_list(fixed, "--fix") if fixed else None,
        tastes=parse_settings(tastes),
        description=description,
        seed=seed,
        variant=variant,
        rules=parse_settings(settings),
        overwrite=overwrite,
        threads=threads,
        progress=True,
    )
    print_findings(trained.findings, form)
