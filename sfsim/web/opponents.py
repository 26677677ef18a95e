"""Who may take a seat: the built-in bots, a gentle one, and the files given on the command line.

A request only ever picks a name from this roster, so it cannot have a file read or run.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

from sfsim.bots.catalogue import EXPERT, MASTER, built_in_bots, load_bot
from sfsim.bots.spec import PYTHON_POLICY, Bot
from sfsim.editions.model import Edition
from sfsim.games.board.actions import BoardAction
from sfsim.games.game import Game
from sfsim.games.interface import Action
from sfsim.games.python_bot import PythonPlayer, load_class
from sfsim.text.names import fold_key

HUMAN, GENTLE = "human", "gentle"
Chooser = Callable[[Game], Action]

_LADDER = (GENTLE, "planner", EXPERT, MASTER, "grandmaster")
_STRAYING = 1 / 3  # the share of turns in which the gentle bot forgets its plan


@dataclass(frozen=True)
class Opponent:
    description: str
    source: str  # as `Game.suggest` takes it
    bot: Bot


class Roster:
    def __init__(self, edition: Edition, players: int, sources: Sequence[str] = ()) -> None:
        """`sources` are the command line's bots. They are checked on this edition."""
        self._edition, self._players = edition, players
        self._opponents: dict[str, Opponent] = {}
        for name in dict.fromkeys([*_LADDER, *built_in_bots(edition)]):
            self._add(name)
        self.given = [self._add(source) for source in sources]

    def __contains__(self, name: str) -> bool:
        return name in self._opponents

    def choices(self) -> list[dict[str, str]]:
        return [{"name": name, "description": o.description} for name, o in self._opponents.items()]

    def chooser(self, name: str, game: Game) -> Chooser:
        """For one seat of one game. The default bot stands in for one that is not here."""
        opponent = self._opponents.get(name, self._opponents[MASTER])
        if name == GENTLE:
            return play_gently
        if opponent.bot.policy == PYTHON_POLICY:
            player = PythonPlayer(opponent.bot, game.seed, 0, 0)
            return lambda game: player.choose(game._position, cast(int, game.seat))
        return partial(Game.suggest, bot=opponent.source)

    def _add(self, source: str) -> str:
        if fold_key(source) == HUMAN:
            return HUMAN
        if fold_key(source) == GENTLE:
            description = "For a first game: it has a plan, and often strays from it."
            self._opponents[GENTLE] = Opponent(description, GENTLE, Bot(GENTLE, GENTLE))
            return GENTLE
        bot = load_bot(source, self._edition, self._players)
        if bot.policy == PYTHON_POLICY:
            load_class(bot)
        is_file = Path(source.strip()).suffix.lower() in (".toml", ".py", ".npz")
        if bot.learns and not is_file:
            source += ":learn=0"  # the nearest network, so that no move waits for a lesson
        name = Path(source.strip()).name if is_file else bot.name
        self._opponents[name] = Opponent(bot.description, source, bot)
        return name


def play_gently(game: Game) -> Action:
    """As `planner`, but for no more tickets, and for turns that it wastes on a short lane."""
    planned, chance = game.suggest("planner"), random.Random(f"{game.seed} {game.turn}")
    actions = cast(list[BoardAction], game.legal_actions())
    blind = next((each for each in actions if each.kind == "draw_deck"), planned)
    if chance.random() >= _STRAYING:
        return blind if planned.kind == "draw_tickets" else planned
    lanes = game.edition.lanes
    short = [each for each in actions if each.kind == "claim" and lanes[each.lane or 0].length <= 2]
    return chance.choice(short or [blind])
