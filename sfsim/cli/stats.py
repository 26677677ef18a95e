"""`sfsim stats`."""

from pathlib import Path
from typing import Annotated

import typer

from sfsim.cli.options import Format, FormatOption, RunArgument, SchedulerOption, ThreadsOption
from sfsim.cli.output import print_findings
from sfsim.stats.catalogue import STATISTICS, SUMMARIES, find_statistic

# A line of only \b keeps the help from reflowing the lines that follow.
EPILOG = "\b\n" + "\n".join(f"{name:<17}{summary}" for name, summary in SUMMARIES.items())
_BREAKDOWNS = "; ".join(
    f"{name} by {' or '.join(entry.breakdowns)}"
    for name, entry in STATISTICS.items()
    if entry.breakdowns
)


def stats(
    name: Annotated[str, typer.Argument(metavar="TABLE", help="One of those listed below.")],
    run: RunArgument,
    by: Annotated[
        str | None, typer.Option("--by", metavar="WHAT", help=f"Break down {_BREAKDOWNS}.")
    ] = None,
    others: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="RUN", help="For a table that sets runs side by side."),
    ] = None,
    form: FormatOption = Format.TABLE,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Print one table of findings from a run."""
    name = find_statistic(name)
    from sfsim.api.runs import open_run

    found = open_run(run).findings(
        name, by=by, with_runs=others or (), threads=threads, scheduler=scheduler, progress=True
    )
    print_findings(found.findings, form)
