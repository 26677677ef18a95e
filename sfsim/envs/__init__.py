"""Environments for reinforcement learning: `aec` for PettingZoo, and `Batch` for speed."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sfsim.arguments import checked
from sfsim.editions.folder import DEFAULT_EDITION
from sfsim.editions.model import Edition
from sfsim.editions.variants import Variants
from sfsim.envs.batch import Batch
from sfsim.errors import InputError
from sfsim.games.encoding import ObservationLayout

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["Batch", "ObservationLayout", "aec"]


@checked
def aec(
    edition: str | Path | Edition = DEFAULT_EDITION,
    players: int | None = None,
    *,
    rules: Mapping[str, Any] | None = None,
    variant: Variants = None,
    render_mode: Literal["ansi", "human"] | None = None,
) -> "AECEnv[str, Any, Any]":
    """One game at a time, as a PettingZoo AEC environment. Its agents are `seat_1` and so on."""
    if find_spec("pettingzoo") is None:
        raise InputError("sfsim.envs.aec needs PettingZoo. Run: pip install 'sfsim[envs]'")
    from pettingzoo.utils import OrderEnforcingWrapper

    from sfsim.envs.turns import TurnsEnv

    return OrderEnforcingWrapper(TurnsEnv(edition, players, rules, variant, render_mode))
