"""The options of a study, as they are typed and as study.json keeps them."""

import shlex
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from sfsim.bots.catalogue import DEFAULT_BOT
from sfsim.editions.folder import DEFAULT_EDITION
from sfsim.editions.variants import parse_settings, resolve_edition
from sfsim.errors import InputError, OtherGamesError
from sfsim.lab.balance.design import Design, games_for
from sfsim.runs.plan import choose_seed
from sfsim.text.wording import listed


@dataclass(frozen=True)
class Options:
    """Those of `sfsim balance`. What is None is as it was in the study resumed, or the default."""

    edition: str | None = None
    variant: list[str] | None = None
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
                raise OtherGamesError(
                    f"{out} holds a different study: its {name} is {_show(was[name])}, not "
                    f"{_show(getattr(self, name))}. Leave that option out, or give another --out."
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
        games = self.games or games_for(edition, effort, self.bot or DEFAULT_BOT)
        return Design(edition, effort, games, self.bot or DEFAULT_BOT, choose_seed(self.seed))

    def command(self, out: Path) -> str:
        pairs = [("edition", self.edition), *(("variant", name) for name in self.variant or ())]
        pairs += [("set", setting) for setting in self.settings or ()]
        numbers = [("games", self.games), ("seed", self.seed)]
        words = ["sfsim", "balance", *[f"--{self.effort}"] * (self.effort in ("quick", "thorough"))]
        for name, value in [*pairs, ("bots", self.bot), *numbers, ("out", out)]:
            words += [] if value is None else [f"--{name}", str(value)]
        return shlex.join(words)


def _show(value: object) -> str:
    return "not set" if value is None else listed(value) if isinstance(value, list) else str(value)
