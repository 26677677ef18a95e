"""`sfsim report` and `sfsim balance`."""

import shlex
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import notice, say
from sfsim.errors import InputError
from sfsim.storage.pages import HTML, check_page_folder

if TYPE_CHECKING:
    from sfsim.lab.balance.study import Study
    from sfsim.report.page import Page
    from sfsim.runs.compute import Compute

_Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to write the page.")]


def report(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Runs of one edition and its rules.")
    ],
    out: _Out,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Write a balance report on runs that exist.

    One run is enough. Runs at other player counts, with other bots, or with another
    souvenir_placement each add to the page.
    """
    from sfsim.lab.balance.study import Study
    from sfsim.runs.compute import Compute
    from sfsim.runs.progress import Notices
    from sfsim.runs.stored import StoredRun

    out, compute = out.expanduser(), Compute(threads, scheduler, Notices())
    check_page_folder(out, overwrite=overwrite)
    study = Study([StoredRun(run) for run in runs])
    for warning in filter(None, (run.partial_notice() for run in study.runs)):
        notice(warning)
    command = shlex.join(["sfsim", "report", *map(str, runs), "--out", str(out)])
    _print_findings(_write(study, out, command, compute), out)


def balance(
    out: _Out,
    quick: Annotated[bool, typer.Option("--quick", help="A tenth of the games.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Five times the games, and a check by search.")
    ] = False,
    games: Annotated[
        str | None,
        typer.Option("--games", metavar="N", help="Of the main run; the others keep in step."),
    ] = None,
    edition: options.ResumedEditionOption = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    bots: Annotated[
        str | None,
        typer.Option("--bots", metavar="BOT", help="The one bot to study. Default: expert."),
    ] = None,
    seed: options.SeedOption = None,
    resume: options.ResumeOption = False,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Play the whole study of an edition or variant, then report on it.

    The study covers every player count, the souvenir experiments, the bot ladder, and the headlines
    again under other bots. It takes about five minutes on two cores. Its runs are kept in DIR/runs.
    """
    if quick and thorough:
        raise InputError("--quick and --thorough are opposites. Give only one.")
    if bots is not None and len(options.split_list(bots, "--bots")) > 1:
        raise InputError(f"A study seats one bot everywhere, not '{bots}'. Give --bots one name.")
    count = None if games is None else options.parse_count(games)
    from sfsim.lab.balance.folder import OWN_NAMES, play_study
    from sfsim.lab.balance.options import Options
    from sfsim.runs.compute import Compute
    from sfsim.runs.progress import ProgressBar

    out, compute = out.expanduser(), Compute(threads, scheduler, ProgressBar())
    effort = "quick" if quick else "thorough" if thorough else None
    given = Options(edition, variant or None, settings or None, bots, effort, count, seed)
    # The runs will be here, where a cluster's workers need not see them.
    write = partial(_write, compute=Compute(threads), beside=OWN_NAMES)
    if page := play_study(out, given, compute, write, resume=resume, overwrite=overwrite):
        _print_findings(page, out)
    else:
        say(f"The study is finished already. Open {out / HTML}")


def _write(
    study: "Study", out: Path, command: str, compute: "Compute", beside: Collection[str] = ()
) -> "Page":
    from sfsim.report.balance.page import balance_page
    from sfsim.report.writing import write_page

    notice("Working out the statistics and drawing the figures.")
    page = balance_page(study, f"{command} --overwrite", compute)
    write_page(page, out, overwrite=True, beside=beside)
    return page


def _print_findings(page: "Page", out: Path) -> None:
    findings = [f"{number}. {finding}" for number, finding in enumerate(page.findings, 1)]
    say("\n".join([page.title, page.subtitle, "", *findings, "", f"Open {out / HTML}"]))
