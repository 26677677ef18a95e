"""What a bot is, as plain data that a manifest can store and a worker can receive."""

from collections.abc import Mapping
from dataclasses import dataclass, field

PYTHON_POLICY = "python"


@dataclass(frozen=True)
class Weight:
    """One named number of a policy."""

    name: str
    default: float
    step: float  # a change that matters, which sets the scale of training; 0 is never trained
    meaning: str
    low: float = -1000.0
    high: float = 1000.0


@dataclass(frozen=True)
class Policy:
    """A compiled way of playing, which bots tune through its weights."""

    name: str
    weights: tuple[Weight, ...] = ()


@dataclass(frozen=True)
class Bot:
    """A bot, resolved for one family of games and one player count."""

    name: str
    policy: str  # a Policy's name, or PYTHON_POLICY
    weights: Mapping[str, float] = field(default_factory=dict)  # every weight of the policy
    description: str = ""
    file_name: str | None = None  # set, with its text, for a user's own file
    source: str | None = None
