"""What a bot is, as plain data that a manifest can store and a worker can receive."""

from collections.abc import Mapping
from dataclasses import dataclass, field

PYTHON_POLICY = "python"


@dataclass(frozen=True)
class Bot:
    """A bot, resolved for one family of games and one player count."""

    name: str
    policy: str  # a Policy's name, or PYTHON_POLICY
    weights: Mapping[str, float] = field(default_factory=dict)  # every weight of the policy
    description: str = ""
    file_name: str | None = None  # set, with its text, for a user's own file
    source: str | None = None

    def __hash__(self) -> int:
        return hash((self.name, self.policy, *self.weights.values()))
