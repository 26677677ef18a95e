"""`sfsim stats`."""

from typing import Annotated

import typer

from sfsim.cli.options import Format, FormatOption, RunArgument, SchedulerOption, ThreadsOption
from sfsim.cli.output import print_findings
from sfsim.stats.catalogue import STATISTICS, compute_statistic
from sfsim.text.names import pick_key

# A line of only \b keeps the help from reflowing the lines that follow.
EPILOG = "\b\n" + "\n".join(f"{name:<11}{entry.summary}" for name, entry in STATISTICS.items())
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
    form: FormatOption = Format.TABLE,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Print one table of findings from a run."""
    name = pick_key(name, STATISTICS, "statistic")
    from sfsim.runs.compute import Compute
    from sfsim.runs.progress import Notices
    from sfsim.runs.stored import StoredRun

    compute = Compute(threads, scheduler, Notices())
    print_findings(compute_statistic(name, StoredRun(run), by, compute), form)
