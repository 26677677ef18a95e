"""What the `map` commands share: naming a board, and saying what to do with one that is written."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sfsim.errors import InputError
from sfsim.text.paths import typed_path

if TYPE_CHECKING:
    from sfsim.editions.model import Edition

Board = Annotated[
    str | None,
    typer.Argument(metavar="[EDITION]", help="A built-in edition or a folder.", show_default=False),
]
BoardOption = Annotated[
    str | None, typer.Option("--edition", metavar="NAME_OR_DIR", help="The same, as an option.")
]
Folder = Annotated[Path, typer.Option("--out", metavar="DIR", help="The edition folder to write.")]


def name_board(board: str | None, option: str | None) -> str:
    from sfsim.editions.folder import DEFAULT_EDITION

    named = [source for source in dict.fromkeys((board, option)) if source is not None]
    if len(named) > 1:
        raise InputError(f"Two editions are named, {board} and {option}. Give one.")
    return named[0] if named else DEFAULT_EDITION


def board_arguments(
    board: str | None, option: str | None, variant: list[str] | None, settings: list[str] | None
) -> dict[str, Any]:
    from sfsim.editions.variants import parse_settings

    return {
        "edition": name_board(board, option),
        "variant": variant,
        "rules": parse_settings(settings),
    }


def written_text(out: Path, edition: "Edition") -> str:
    from sfsim.api.maps import as_typed
    from sfsim.maps.audit import describe

    folder = as_typed(typed_path(out))
    steps = [f"map check {folder}", f"map draw {folder}"] if edition.family.has_map else []
    if edition.tickets:
        steps.append(f"simulate --edition {folder}")
    elif edition.family.has_map:
        steps.append(f"map tickets {folder} --out DIR")
    where = "" if edition.name == out.name else f"{out}, which holds "
    return "\n".join(
        [f"Wrote {where}{describe(edition)}.", "Next:", *(f"  sfsim {s}" for s in steps)]
    )
