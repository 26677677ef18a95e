"""`Game`: any edition, one checked decision at a time."""

import copy
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sfsim.arguments import checked
from sfsim.bots.catalogue import DEFAULT_BOT, load_bot, teach_bot
from sfsim.bots.spec import PYTHON_POLICY, Bot
from sfsim.editions.folder import DEFAULT_EDITION, load_edition
from sfsim.editions.keys import check_whole
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.games.interface import Action, Result
from sfsim.games.registry import open_engine

LARGEST_SEED = 2**63 - 1


@checked
class Game:
    """One game on the engine that plays the runs, dealt as game number `game` of that seed."""

    def __init__(
        self,
        edition: str | Path | Edition = DEFAULT_EDITION,
        players: int | None = None,
        seed: int | None = None,
        *,
        game: int = 0,
        rules: Mapping[str, Any] | None = None,
    ) -> None:
        loaded = edition if isinstance(edition, Edition) else load_edition(edition)
        self.edition = loaded.with_rules(rules or {})
        count = self.edition.default_players if players is None else players
        self.players = check_whole("players", count, 0, 1000)
        drawn = secrets.randbits(32) if seed is None else seed
        self.seed = check_whole("seed", drawn, 0, LARGEST_SEED)
        deal = check_whole("game", game, 0, LARGEST_SEED)
        self._engine = open_engine(self.edition, self.players)
        self._position = self._engine.start(self.seed, deal)
        self._bots: dict[str, Bot] = {}

    @property
    def seat(self) -> int | None:
        """Who decides next, from 1; None once the game is over."""
        return self._position.seat

    @property
    def turn(self) -> int:
        """0 during set-up, then from 1 over all players."""
        return self._position.turn

    @property
    def result(self) -> Result | None:
        """Scores and win shares by seat; None until the game is over."""
        return self._position.result

    def legal_actions(self) -> list[Action]:
        return list(self._position.legal_actions())

    @property
    def action_count(self) -> int:
        """Each action has a number below this, the same in all games of these rules and players."""
        return self._engine.action_count

    def action_mask(self) -> NDArray[np.bool_]:
        """True at the number of each legal action."""
        return self._position.action_mask()

    def action(self, number: int) -> Action:
        """The legal action that has this number."""
        number = check_whole("action", number, 0, self.action_count - 1)
        if not self.action_mask()[number]:
            raise InputError(
                f"Action {number} is not legal now. Take one that action_mask() allows."
            )
        return self._position.numbered_action(number)

    def observe(self, seat: int) -> Any:
        """All that this seat may know."""
        return self._position.observe(check_whole("seat", seat, 1, self.players))

    def suggest(self, bot: str | Path = DEFAULT_BOT) -> Action:
        """What a built-in, `.toml` or `.npz` bot would play now. `master` may first learn."""
        self._require_unfinished()
        if str(bot) not in self._bots:
            loaded = load_bot(bot, self.edition, self.players)
            self._bots[str(bot)] = teach_bot(loaded, self.edition, self.players)
        if self._bots[str(bot)].policy == PYTHON_POLICY:
            raise InputError("suggest takes a built-in or .toml bot. Call a Python bot directly.")
        return self._position.choose(self._bots[str(bot)])

    def apply(self, action: Action) -> None:
        self._require_unfinished()
        if not self._position.is_legal(action):
            raise InputError(
                f"{action!r:.200} is not legal for seat {self.seat} in turn {self.turn}. "
                "Take one of legal_actions()."
            )
        self._position.apply(action)

    def copy(self) -> "Game":
        """An independent game in the same state, hidden cards included."""
        twin = copy.copy(self)
        twin._position = self._position.copy()
        return twin

    def _require_unfinished(self) -> None:
        if self.seat is None:
            raise InputError("The game is over. Read its result, or start a new Game.")
