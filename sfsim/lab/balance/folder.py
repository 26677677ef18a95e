"""Playing a study into its folder, where it can be resumed.

OUT/study.json holds the options, OUT/runs/ the runs, and the page goes beside them.
"""

import json
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Self

from sfsim.bots.catalogue import DEFAULT_BOT
from sfsim.editions.folder import DEFAULT_EDITION
from sfsim.editions.variants import parse_settings, resolve_edition
from sfsim.errors import InputError, PlayError
from sfsim.lab.balance.design import EFFORTS, Design, games_for
from sfsim.lab.balance.study import Study
from sfsim.runs.compute import Compute
from sfsim.runs.destination import lock_destination, temporary_path
from sfsim.runs.plan import choose_seed
from sfsim.runs.play import play_run
from sfsim.runs.stored import StoredRun

RECORD, RUNS = "study.json", "runs"
OWN_NAMES = (RECORD, RUNS, temporary_path(Path(RECORD)).name)


@dataclass(frozen=True)
class Options:
    """Those of `sfsim balance`. What is None is as it was in the study resumed, or the default."""

    edition: str | None = None
    variant: str | None = None
    settings: list[str] | None = None
    bot: str | None = None
    effort: str | None = None
    games: int | None = None
    seed: int | None = None

    def resuming(self, earlier: Self, out: Path) -> Self:
        """These options laid over those of the study in `out`, which only its size may change."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        was = asdict(earlier) | {
            "edition": earlier.edition or DEFAULT_EDITION,
            "bot": earlier.bot or DEFAULT_BOT,
        }
        for name in [name for name in given if name not in ("effort", "games")]:
            if given.pop(name) != was[name]:
                raise InputError(
                    f"{out} holds a different study: its {name} is {was[name] or 'not set'}, not "
                    f"{getattr(self, name)}. Leave that option out, or give another --out."
                )
        if str(earlier.bot).lower().endswith(".py") and self.bot is None:
            raise InputError(
                f"{out} is a study of the Python bot {earlier.bot}, and sfsim executes only files "
                "that you name. If you trust it, name it with --bots."
            )
        if self.effort not in (None, earlier.effort):
            given = {"games": None} | given
        return replace(earlier, **given)

    def design(self) -> Design:
        rules, effort = parse_settings(self.settings), self.effort or "standard"
        edition = resolve_edition(self.edition or DEFAULT_EDITION, self.variant, rules)
        games = self.games or games_for(edition, effort)
        return Design(edition, effort, games, self.bot or DEFAULT_BOT, choose_seed(self.seed))

    def command(self, out: Path) -> str:
        pairs = [("edition", self.edition), ("variant", self.variant)]
        pairs += [("set", setting) for setting in self.settings or ()]
        numbers = [("games", self.games), ("seed", self.seed)]
        words = ["sfsim", "balance", *[f"--{self.effort}"] * (self.effort in ("quick", "thorough"))]
        for name, value in [*pairs, ("bots", self.bot), *numbers, ("out", out)]:
            words += [] if value is None else [f"--{name}", str(value)]
        return shlex.join(words)


class StudyFolder:
    """Making one checks all the input, and writes nothing."""

    def __init__(self, out: Path, options: Options, *, resume: bool, overwrite: bool) -> None:
        if resume and overwrite:
            raise InputError("--resume keeps a study and --overwrite replaces it. Give only one.")
        self._out, self._overwrite = out, overwrite
        earlier, self._earlier_runs, was_reported = self._read_record()
        if earlier and not (resume or overwrite):
            raise InputError(
                f"{out} already holds a study. Add --resume to finish or extend it, add "
                "--overwrite to replace it, or give another --out."
            )
        self._refuse_foreign_runs()
        options = options.resuming(earlier, out) if earlier and resume else options
        design = options.design()
        self.options = replace(options, seed=design.seed)
        self.is_resumed = bool(earlier and resume)
        self.is_reported = resume and was_reported and self.options == earlier
        self._plans = design.plans()
        if earlier and resume and _shortens(earlier, design):
            raise InputError(
                f"{out} holds a larger study, and --resume cannot shorten it. Leave out --games "
                "and --quick, or give another --out."
            )

    @contextmanager
    def play(self, compute: Compute) -> Iterator[Study]:
        """Play what is missing. The study counts as reported once the block ends."""
        compute.connect()
        with lock_destination(self._out / RUNS):
            if self._overwrite:
                for name in self._earlier_runs:
                    shutil.rmtree(self._out / RUNS / name, ignore_errors=True)
                self._earlier_runs = []
            self._write_record(reported=self.is_reported)
            try:
                yield Study([self._play_run(name, compute) for name in self._plans])
            except (KeyboardInterrupt, PlayError) as error:
                out = shlex.quote(str(self._out))
                error.__notes__ = [f"To go on: sfsim balance --out {out} --resume"]
                raise
            self._write_record(reported=True)

    def _play_run(self, name: str, compute: Compute) -> StoredRun:
        plan, number = self._plans[name], list(self._plans).index(name) + 1
        label = f"Run {number} of {len(self._plans)}, {name}: {plan.describe()}"
        return play_run(plan, self._out / RUNS / name, compute, resume=True, label=label)

    def _read_record(self) -> tuple[Options | None, list[str], bool]:
        path = self._out / RECORD
        if not path.is_file():
            return None, [], False
        try:
            record = json.loads(path.read_bytes())
            options = Options(**{field.name: record[field.name] for field in fields(Options)})
            if options.effort not in (None, *EFFORTS):
                raise ValueError(options.effort)
            held = [name for name in self._held_runs() if name in record["runs"]]
            return options, held, bool(record["reported"])
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{path} is not the record of a study. Give another --out.") from None

    def _write_record(self, *, reported: bool) -> None:
        runs = list(dict.fromkeys([*self._plans, *self._earlier_runs]))
        record = asdict(self.options) | {"runs": runs, "reported": reported}
        path = self._out / RECORD
        temporary_path(path).write_text(json.dumps(record, indent=1) + "\n", "utf-8")
        temporary_path(path).replace(path)

    def _held_runs(self) -> list[str]:
        return sorted(path.name for path in (self._out / RUNS).glob("[!.]*"))

    def _refuse_foreign_runs(self) -> None:
        if foreign := [name for name in self._held_runs() if name not in self._earlier_runs]:
            raise InputError(
                f"{self._out / RUNS} holds something that is not part of a study ({foreign[0]}), "
                "and not even --overwrite replaces that. Give --out a new or empty folder."
            )


def _shortens(earlier: Options, design: Design) -> bool:
    return design.games < (earlier.games or games_for(design.edition, earlier.effort or "standard"))
