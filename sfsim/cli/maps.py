"""`sfsim map`: bring your own board."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli import map_design
from sfsim.cli.map_options import (
    Board,
    BoardOption,
    Folder,
    board_arguments,
    name_board,
    written_text,
)
from sfsim.cli.options import Format, FormatOption, OverwriteOption, SetOption, VariantOption
from sfsim.cli.output import notice, print_listing, say
from sfsim.errors import InputError

app = typer.Typer(no_args_is_help=True, help="Import a board, check it, draw it, or improve it.")


def _columns_option(table: str, example: str) -> typer.models.OptionInfo:
    text = f"The {table}s' columns in order, such as {example}; a dash skips one."
    return typer.Option(f"--{table}-columns", metavar="A,B...", help=text, show_default=False)


@app.command("import")
def import_map(
    routes: Annotated[
        str,
        typer.Argument(
            metavar="ROUTES", help="CSV, text, .xlsx, .ods, .json or .graphml (FILE.xlsx:SHEET)."
        ),
    ],
    out: Folder,
    tickets: Annotated[
        str | None,
        typer.Argument(metavar="[TICKETS]", help="Default: those in the routes' file, if any."),
    ] = None,
    more_routes: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Another table of routes, such as ferries; repeatable."),
    ] = None,
    locations: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Names, coordinates, souvenir sites, districts."),
    ] = None,
    like: Annotated[
        str, typer.Option(metavar="EDITION", help="Whose rules to play by.")
    ] = "san_francisco",
    settings: SetOption = None,
    name: Annotated[str, typer.Option(help="Default: the name of --out.", show_default=False)] = "",
    colours: Annotated[
        list[str] | None,
        typer.Option(
            "--colour", "--color", metavar="WORD=COLOUR", help="Such as B=blue; repeatable."
        ),
    ] = None,
    both_directions: Annotated[
        bool | None,
        typer.Option(help="Whether each lane is listed from both ends. Default: as it appears."),
    ] = None,
    route_columns: Annotated[str, _columns_option("route", "from,to,length,colour")] = "",
    more_route_columns: Annotated[
        list[str] | None, typer.Option(metavar="A,B...", help="The same, for each --more-routes.")
    ] = None,
    ticket_columns: Annotated[str, _columns_option("ticket", "-,from,to,points")] = "",
    location_columns: Annotated[str, _columns_option("location", "name,x,y")] = "",
    y_down: Annotated[
        bool, typer.Option("--y-down", help="The coordinates are a screen's, with y downwards.")
    ] = False,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of text files. Default: detected.")
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Make an edition folder from your own tables of routes and tickets."""
    from sfsim.api.maps import import_map
    from sfsim.editions.variants import parse_settings

    board = import_map(
        routes,
        tickets,
        more_routes=more_routes or (),
        locations=locations,
        like=like,
        rules=parse_settings(settings),
        name=name,
        colours=_parse_colours(colours or []),
        both_directions=both_directions,
        route_columns=route_columns,
        more_route_columns=more_route_columns or (),
        ticket_columns=ticket_columns,
        location_columns=location_columns,
        y_down=y_down,
        encoding=encoding,
        out=out,
        overwrite=overwrite,
    )
    for text in board.notes:
        notice(f"Note: {text}")
    say(written_text(out, board))


@app.command()
def check(
    board: Board = None,
    edition: BoardOption = None,
    variant: VariantOption = None,
    settings: SetOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Audit a board without playing it."""
    from sfsim.api.maps import check_map

    print_listing(check_map(**board_arguments(board, edition, variant, settings)), form)


@app.command()
def draw(
    board: Board = None,
    edition: BoardOption = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="An .svg or .png. Default: EDITION.svg."),
    ] = None,
    variant: VariantOption = None,
    settings: SetOption = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file that this command did not draw.")
    ] = False,
) -> None:
    """Draw a board, laid out automatically if it has no coordinates."""
    from sfsim.api.maps import draw_map

    out = out or Path(f"{Path(name_board(board, edition)).resolve().name}.svg")
    draw_map(**board_arguments(board, edition, variant, settings), out=out, overwrite=overwrite)
    say(f"Wrote {out}")


@app.command()
def export(
    out: Folder,
    board: Board = None,
    edition: BoardOption = None,
    variant: VariantOption = None,
    settings: SetOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write any edition as a folder to edit."""
    from sfsim.api.maps import export_map

    given = board_arguments(board, edition, variant, settings)
    say(written_text(out, export_map(**given, out=out, overwrite=overwrite)))


app.command()(map_design.tickets)
app.command()(map_design.colours)
app.command("colors", hidden=True)(map_design.colours)


def _parse_colours(options: list[str]) -> dict[str, str]:
    pairs = [pair.rpartition("=") for option in options for pair in option.split(",")]
    if not all(sign and colour.strip() for _, sign, colour in pairs):
        raise InputError("Write --colour as WORD=COLOUR, such as --colour B=blue.")
    return {word: colour for word, _, colour in pairs}
