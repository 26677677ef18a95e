"""Running a user's Python bot: whatever has a `choose(observation, actions)` method."""

import operator
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import Any, cast

from sfsim.bots.spec import Bot
from sfsim.errors import InputError
from sfsim.games.interface import Action, Position


def load_class(bot: Bot) -> Callable[[], Any]:
    """What makes a fresh player. A file is executed, once per process, to find its class."""
    if bot.given is not None:
        return bot.given.new_player
    return _execute(bot.file_name or bot.name, bot.source or "")


@cache
def _execute(file_name: str, source: str) -> type:
    module = ModuleType(f"sfsim_bot_{hash((file_name, source)):x}")
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        exec(compile(source, file_name, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"The bot {file_name} did not load: {_explain(error, file_name)}"
        ) from error
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and value.__module__ == module.__name__
        and callable(getattr(value, "choose", None))
    ]
    leaves = [cls for cls in classes if sum(issubclass(other, cls) for other in classes) == 1]
    if len(leaves) != 1:
        raise InputError(
            f"{file_name} must define one class with a choose(self, observation, actions) "
            f"method, but it defines {len(leaves)}."
        )
    return leaves[0]


class PythonPlayer:
    """A fresh instance of the user's class, for one seat of one game."""

    def __init__(self, bot: Bot, seed: int, deal: int, game: int) -> None:
        self._bot, self._key, self._game = bot, f"{seed} {deal}", game
        self._class = load_class(bot)
        self._instance: Any = None

    def choose(self, position: Position, seat: int) -> Action:
        actions = position.legal_actions()
        where = (
            f"The bot {self._bot.name}, in game {self._game}, turn {position.turn}, seat {seat},"
        )
        try:
            if self._instance is None:
                self._instance = self._class()
                self._give_chance(random.Random(f"{self._key} {seat}"))
            if getattr(self._instance, "takes_arrays", False):
                number = self._instance.choose(position.encode(seat), position.action_mask())
                action = _numbered(position, number)
            else:
                action = self._instance.choose(position.observe(seat), list(actions))
        except (Exception, SystemExit) as error:
            cause = _explain(error, self._bot.file_name or "")
            raise InputError(
                f"{where} raised {cause} while choosing among {_some(actions)}. Mend the bot."
            ) from error
        if not position.is_legal(action):
            raise InputError(
                f"{where} chose {action!r:.200}, which is not legal. "
                f"It must return one of the actions that it is given: {_some(actions)}."
            )
        return cast(Action, action)

    def _give_chance(self, chance: random.Random) -> None:
        try:
            self._instance.random = chance
        except AttributeError:  # a frozen dataclass; one with slots must go without
            with suppress(AttributeError):
                object.__setattr__(self._instance, "random", chance)


def _numbered(position: Position, number: Any) -> Any:
    """The action, or the number itself if it stands for no legal one."""
    mask, place = position.action_mask(), operator.index(number)
    return position.numbered_action(place) if 0 <= place < len(mask) and mask[place] else number


def _some(actions: Sequence[Action]) -> str:
    shown = ", ".join(map(repr, actions[:3]))
    return shown if len(actions) <= 3 else f"{shown} and {len(actions) - 3} more"


def _explain(error: BaseException, file_name: str) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file_name]
    place = f" ({file_name}, line {lines[-1]})" if lines else ""
    return f"{type(error).__name__}: {error}{place}"
