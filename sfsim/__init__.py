"""Monte Carlo strategy analysis for Ticket to Ride: San Francisco and its relatives."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sfsim.errors import InputError, PlayError
from sfsim.version import __version__

if TYPE_CHECKING:
    from sfsim import envs
    from sfsim.api import Run, open_run, simulate
    from sfsim.api.tuning import tune
    from sfsim.games.game import Game
    from sfsim.lab.compare import Comparison, compare
    from sfsim.lab.review import Review, review
    from sfsim.lab.tuning.fair.result import FairRules
    from sfsim.lab.tuning.tune import Tuning

# Each is imported on first use, so that importing sfsim loads neither numba nor polars.
_HOMES = {
    "Comparison": "sfsim.lab.compare",
    "FairRules": "sfsim.lab.tuning.fair.result",
    "Game": "sfsim.games.game",
    "Review": "sfsim.lab.review",
    "Run": "sfsim.api",
    "Tuning": "sfsim.lab.tuning.tune",
    "compare": "sfsim.lab.compare",
    "open_run": "sfsim.api",
    "review": "sfsim.lab.review",
    "simulate": "sfsim.api",
    "tune": "sfsim.api.tuning",
}

__all__ = [
    "Comparison",
    "FairRules",
    "Game",
    "InputError",
    "PlayError",
    "Review",
    "Run",
    "Tuning",
    "__version__",
    "compare",
    "envs",
    "open_run",
    "review",
    "simulate",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name == "envs":
        return import_module("sfsim.envs")
    if name not in _HOMES:
        raise AttributeError(f"module 'sfsim' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
