"""The engines that play some plans, here or on a cluster's worker."""

from collections.abc import Sequence
from typing import Any

from sfsim.errors import InputError
from sfsim.games.interface import Engine
from sfsim.games.python_bot import load_class
from sfsim.games.registry import open_engine
from sfsim.runs.plan import Plan
from sfsim.runs.signature import behaviour_signature
from sfsim.runs.workers import Check
from sfsim.version import __version__


class Engines:
    """Each plan's engine and behaviour signature. A worker opens its own, and must match.

    A plan holds the whole edition and the text of users' bots, so a worker needs no file.
    """

    def __init__(
        self, plans: Sequence[Plan], engines: Sequence[Engine], signatures: Sequence[str]
    ) -> None:
        self.plans, self.engines, self._signatures = plans, engines, signatures

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"engines": ()}

    @property
    def check(self) -> Check:
        ours = f"{__version__}, signature {self._signatures[0]}"
        return Check(self._open_again, f"Some workers cannot play as this sfsim ({ours}) does:")

    def _open_again(self) -> None:
        try:
            own = open_engines(self.plans)
        except InputError as error:
            raise InputError(f"could not set the games up. {error}") from None
        for found, wanted in zip(own._signatures, self._signatures, strict=True):
            if found != wanted:
                raise InputError(f"has the behaviour signature {found}")
        self.engines = own.engines


def open_engines(plans: Sequence[Plan]) -> Engines:
    """This compiles all that the plans need, and loads their Python bots."""
    engines: list[Engine] = []
    for plan in plans:
        opened = zip(plans, engines, strict=False)
        alike = (e for p, e in opened if (p.edition, p.players) == (plan.edition, plan.players))
        engines.append(next(alike, None) or open_engine(plan.edition, plan.players))
        for bot in plan.lineup.python_bots:
            load_class(bot)
    signatures = [behaviour_signature(e, p.lineup) for e, p in zip(engines, plans, strict=True)]
    return Engines(plans, engines, signatures)
