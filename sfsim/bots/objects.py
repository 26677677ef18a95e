"""A bot that is a Python class or instance, and has no file."""

import copy
import pickle
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from sfsim.errors import InputError


@runtime_checkable
class Player(Protocol):
    """A bot written in Python. `bots=` takes such a class, or an instance of one."""

    def choose(self, observation: Any, actions: Any, /) -> Any:
        """One of the `actions`, given all that the seat may know."""


@dataclass(frozen=True)
class BotObject:
    """Every seat of every game starts from the same state, so threads and order cannot matter."""

    name: str
    given: Any  # a class, or a copy of the instance as it was handed over

    @classmethod
    def of(cls, given: Any) -> "BotObject":
        kind = given if isinstance(given, type) else type(given)
        if not callable(getattr(given, "choose", None)):
            raise InputError(
                f"{kind.__name__} is not a bot. It needs a choose(self, observation, actions)."
            )
        name = getattr(given, "name", None)
        name = name.strip() if isinstance(name, str) and name.strip() else kind.__name__
        try:
            return cls(name, given if given is kind else copy.deepcopy(given))
        except Exception as error:
            raise InputError(
                f"Each game gets its own copy of the bot {name}, but it cannot be copied "
                f"({type(error).__name__}: {error}). Keep what cannot be copied in a class "
                "attribute or a global, which the copies share."
            ) from error

    def new_player(self) -> Any:
        return self.given() if isinstance(self.given, type) else copy.deepcopy(self.given)

    def __reduce__(self) -> tuple[Any, ...]:
        """By value, since a cluster's workers cannot import a notebook's class."""
        import cloudpickle

        try:
            return _unpack, (self.name, cloudpickle.dumps(self.given))
        except Exception as error:
            raise InputError(
                f"The bot {self.name} cannot be sent to a cluster ({type(error).__name__}: "
                f"{error}). Put it in a module that the workers can import, or in a .py file."
            ) from error


def _unpack(name: str, pickled: bytes) -> BotObject:
    return BotObject(name, pickle.loads(pickled))
