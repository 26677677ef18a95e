"""`sfsim play`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli.options import SetOption, VariantOption, split_list


def play(
    source: Annotated[
        Path | None,
        typer.Argument(metavar="[RUN | GAME.json]", help="A game to open.", show_default=False),
    ] = None,
    game: Annotated[
        int | None, typer.Option("--game", metavar="N", help="The run's game. Default: 0.")
    ] = None,
    edition: Annotated[
        str | None,
        typer.Option("--edition", metavar="NAME_OR_DIR", help="The board to offer first."),
    ] = None,
    variant: VariantOption = None,
    settings: SetOption = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="The seats to offer first.")
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots",
            metavar="A[,B...]",
            help="Your rivals: built-ins, or .toml, .py or .npz files. `human` marks your seat.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="Default: a secret one each game.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Default: 8642, or the next free one."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Play, watch and review games in the browser, and get advice on a position."""
    from sfsim.editions.variants import parse_settings
    from sfsim.web.playing import play

    play(
        source,
        game,
        edition=edition,
        variant=variant,
        rules=parse_settings(settings),
        players=players,
        bots=None if bots is None else split_list(bots, "--bots"),
        seed=seed,
        port=port,
        browser=browser,
    )
