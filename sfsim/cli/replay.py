"""`sfsim replay`."""

import json
import re
from enum import StrEnum
from typing import Annotated

import typer

from sfsim.cli.options import RunArgument, split_list
from sfsim.cli.output import say
from sfsim.errors import InputError
from sfsim.text.plain import one_line


class ReplayFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def replay(
    run: RunArgument,
    game: Annotated[
        str, typer.Option("--game", metavar="N|A:B", help="A game from 0, or games A to B - 1.")
    ] = "0",
    form: Annotated[
        ReplayFormat,
        typer.Option("--format", case_sensitive=False, help="Sentences, or JSON with the state."),
    ] = ReplayFormat.TEXT,
    bots: Annotated[
        str | None,
        typer.Option("--bots", metavar="A[,B...]", help="The run's .py bots, to be executed."),
    ] = None,
) -> None:
    """Show a game of a run, move by move."""
    from sfsim.api.runs import open_run

    opened = open_run(run)
    named = [] if bots is None else split_list(bots, "--bots")
    games = opened.replay(_parse_games(game, opened.games_wanted), bots=named)
    if form == ReplayFormat.JSONL:
        for line in games:
            print(json.dumps(line))
    else:
        for sentence in games.sentences():
            say(one_line(sentence))


def _parse_games(text: str, games: int) -> range:
    match = re.fullmatch(r"(\d{1,18})|(\d{0,18}):(\d{0,18})", re.sub(r"[\s_]", "", text))
    if match is None:
        raise InputError(
            f"--game takes a game from 0 to {games - 1}, or a range such as 0:200, not '{text}'."
        )
    if match[1]:
        return range(int(match[1]), int(match[1]) + 1)
    return range(int(match[2] or 0), int(match[3] or games))
