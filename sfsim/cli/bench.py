"""`sfsim bench`."""

from typing import Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import print_listing


def bench(
    editions: Annotated[
        str, typer.Option("--edition", metavar="A[,B...]", help="Editions or folders, or all.")
    ] = "san_francisco",
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="Default: 4.")
    ] = None,
    bots: Annotated[
        str, typer.Option("--bots", metavar="A[,B...]", help="Each plays itself. Or all.")
    ] = "random,planner,expert",
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help="The length of each timed pass.")
    ] = 2.0,
    threads: options.ThreadsOption = None,
    form: options.FormatOption = options.Format.TABLE,
) -> None:
    """Measure speed on this machine, and show the behaviour signature."""
    from sfsim.api.speed import bench

    speeds = bench(
        options.split_list(editions, "--edition"),
        players=players,
        bots=options.split_list(bots, "--bots"),
        seconds=seconds,
        threads=threads,
    )
    print_listing(speeds, form)
