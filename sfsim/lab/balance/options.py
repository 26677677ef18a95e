"""The options of a study, as they are typed and as study.json keeps them."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from sfsim.bots.catalogue import BotSource, default_bot
from sfsim.editions.folder import DEFAULT_EDITION
from sfsim.editions.keys import check_whole
from sfsim.editions.model import Edition
from sfsim.editions.variants import Variants, parse_settings, resolve_edition
from sfsim.errors import InputError, OtherGamesError
from sfsim.games.seeds import choose_seed
from sfsim.lab.balance.design import Design, games_for
from sfsim.runs.plan import MAX_GAMES
from sfsim.text.wording import listed

_AN_OBJECT = "(given in Python)"  # what study.json says of an edition or a bot that has no file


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
    # In place of the first three and of the bot. Neither is stored, but each run checks its own.
    board: Edition | None = field(default=None, compare=False)
    player: BotSource | None = field(default=None, compare=False)

    @property
    def stored(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}

    @property
    def has_objects(self) -> bool:
        return _AN_OBJECT in (self.edition, self.bot)

    def with_objects(
        self,
        edition: str | Path | Edition | None,
        variant: Variants,
        rules: Mapping[str, Any] | None,
    ) -> Self:
        board = resolve_edition(DEFAULT_EDITION if edition is None else edition, variant, rules)
        return replace(self, edition=_AN_OBJECT, board=board)

    def played_by(self, bot: BotSource | None) -> Self:
        if bot is None or isinstance(bot, str | Path):
            return replace(self, bot=None if bot is None else str(bot))
        return replace(self, bot=_AN_OBJECT, player=bot)

    def sized(self, games: int | None) -> Self:
        return (
            self
            if games is None
            else replace(self, games=check_whole("games", games, 1, MAX_GAMES))
        )

    def resuming(self, earlier: Self, out: Path) -> Self:
        """These options laid over those of the study in `out`, which only its size may change."""
        given = {name: value for name, value in self.stored.items() if value is not None}
        was = earlier.stored | {"edition": earlier.edition or DEFAULT_EDITION}
        for name in [name for name in given if name not in ("effort", "games")]:
            read = parse_settings if name == "settings" else lambda value: value
            if read(given.pop(name)) != read(was[name]):
                raise OtherGamesError(
                    f"{out} holds a different study: its {name} is {_show(was[name])}, not "
                    f"{_show(getattr(self, name))}. Leave that option out, or give another --out."
                )
        if str(earlier.bot).lower().endswith(".py") and self.bot is None:
            raise InputError(
                f"{out} is a study of the Python bot {earlier.bot}, and sfsim executes only files "
                "that you name. If you trust it, name it with --bots."
            )
        if (earlier.edition == _AN_OBJECT and self.board is None) or (
            earlier.bot == _AN_OBJECT and self.player is None
        ):
            raise InputError(
                f"{out} was begun in Python, with rules or a bot that have no file. Repeat that "
                "call of sfsim.balance, with resume=True."
            )
        if self.effort not in (None, earlier.effort):
            given = {"games": None} | given
        return replace(earlier, **given, board=self.board, player=self.player)

    def design(self) -> Design:
        rules, effort = parse_settings(self.settings), self.effort or "standard"
        edition = self.board or resolve_edition(
            self.edition or DEFAULT_EDITION, self.variant, rules
        )
        bot = (self.bot or default_bot(edition)) if self.player is None else self.player
        games = self.games or games_for(edition, effort, bot)
        return Design(edition, effort, games, bot, choose_seed(self.seed))

    def command(self, out: Path) -> str:
        """Empty if no command could give these."""
        if self.has_objects:
            return ""
        pairs = [("edition", self.edition), *(("variant", name) for name in self.variant or ())]
        pairs += [("set", setting) for setting in self.settings or ()]
        numbers = [("games", self.games), ("seed", self.seed)]
        words = ["sfsim", "balance", *[f"--{self.effort}"] * (self.effort in ("quick", "thorough"))]
        for name, value in [*pairs, ("bots", self.bot), *numbers, ("out", out)]:
            words += [] if value is None else [f"--{name}", str(value)]
        return shlex.join(words)


def _show(value: object) -> str:
    return "not set" if value is None else listed(value) if isinstance(value, list) else str(value)
