"""The seed of a game, a batch or a run."""

import secrets

from sfsim.editions.keys import check_whole

LARGEST_SEED = 2**63 - 1


def choose_seed(seed: int | None) -> int:
    """The given seed, checked, or a drawn one."""
    return secrets.randbits(32) if seed is None else check_whole("seed", seed, 0, LARGEST_SEED)
