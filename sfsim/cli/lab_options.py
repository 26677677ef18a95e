"""The options that `compare`, `sweep` and `tune` share."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli.options import parse_numbers
from sfsim.storage import locked, pages
from sfsim.text.paths import typed_path

CountsOption = Annotated[
    str | None,
    typer.Option(
        "--players", metavar="N[,N...]", help="Such as 2,3,4. Default: one per bot, or else 4."
    ),
]
PageOption = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="Write a page with figures here.")
]


def parse_counts(players: str | None) -> list[int] | None:
    return None if players is None else parse_numbers(players, "--players")


def hold_page_folder(context: typer.Context, out: Path | None, overwrite: bool) -> Path | None:
    """Until the command ends."""
    if out is not None:
        out = typed_path(out)
        context.with_resource(locked(out))
        pages.check_page_folder(out, overwrite=overwrite)
    return out


def was_typed(context: typer.Context, name: str) -> bool:
    return getattr(context.get_parameter_source(name), "name", "") == "COMMANDLINE"


def command_again(context: typer.Context, seed: int | None) -> str:
    """The command that gives the same results, with its seed filled in."""
    words = ["sfsim", str(context.info_name)]
    values = {**context.params, "seed": seed}
    for option in context.command.params:
        name, value = option.opts[0], values[str(option.name)]
        if value == option.default or name in ("--threads", "--scheduler", "--format"):
            continue
        if isinstance(value, bool):
            words.append(name if value else option.secondary_opts[0])
        elif value is not None:
            for entry in value if isinstance(value, list | tuple) else [value]:
                words += [name, str(entry)] if name.startswith("-") else [str(entry)]
    return shlex.join(words)
