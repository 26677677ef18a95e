"""`sfsim simulate`."""

import secrets
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sfsim.cli import options
from sfsim.cli.output import notice, say

if TYPE_CHECKING:
    from sfsim.runs.stored import StoredRun

_GAMES_WORTH_A_NOTICE = 5_000_000


def simulate(
    games: Annotated[
        str | None,
        typer.Option(
            "--games",
            metavar="N",
            help="Such as 5000, 250k or 1M. Default: 40k, or 100k of quicker bots.",
        ),
    ] = None,
    edition: options.ResumedEditionOption = None,
    players: options.PlayersOption = None,
    bots: options.BotsOption = None,
    rotate: options.RotateOption = True,
    seed: options.SeedOption = None,
    variant: options.VariantOption = None,
    settings: options.SetOption = None,
    tables: Annotated[
        str | None,
        typer.Option(
            "--tables",
            metavar="A,B",
            help="Store only these, with games and players; all adds the card draws.",
        ),
    ] = None,
    out: options.OutOption = None,
    resume: options.ResumeOption = False,
    overwrite: options.OverwriteOption = False,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Play games, write a run, and print the headline findings.

    With no options: 40,000 four-player games of san_francisco by the master bot, into a new
    folder under runs/.
    """
    from sfsim.api.runs import simulate
    from sfsim.editions.variants import parse_settings
    from sfsim.runs.stored import StoredRun

    folder = out if out or resume else _new_folder()
    with _naming_new_folder(None if out else folder):
        run = simulate(
            None if games is None else options.parse_count(games),
            edition=edition,
            players=players,
            bots=options.parse_bots(bots),
            seed=seed,
            variant=variant,
            rules=parse_settings(settings),
            rotate=rotate,
            tables=None if tables is None else options.split_list(tables, "--tables"),
            out=folder,
            resume=resume,
            overwrite=overwrite,
            threads=threads,
            scheduler=scheduler,
            progress=True,
        )
    if resume and run.games >= _GAMES_WORTH_A_NOTICE:
        notice("Working out the findings.")
    try:
        say(run.summary(threads=threads))
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"All {run.games:,} games are saved in {run.path}.")
        raise
    say("\n".join(["", f"Saved in {run.path}. Next:", *_next_commands(StoredRun(run.path))]))


@contextmanager
def _naming_new_folder(folder: Path | None) -> Iterator[None]:
    """A command that had no --out needs one to be resumed."""
    try:
        yield
    except BaseException as error:
        if folder is not None and getattr(error, "__notes__", None):
            error.__notes__[-1] = f"To go on, repeat the command with --out {folder} --resume"
        raise


def _new_folder() -> Path:
    return Path("runs", f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")


def _next_commands(run: "StoredRun") -> list[str]:
    folder = shlex.quote(str(run.folder))
    named = ",".join(str(bot.file_name) for bot in run.lineup.python_bots)
    commands = [
        f"stats {'tickets' if 'tickets' in run.tables else 'seats'} {folder}",
        f"replay {folder} --game 0" + (f" --bots {shlex.quote(named)}" if named else ""),
        f"report {folder} --out report",
    ]
    return [f"  sfsim {command}" for command in commands]
