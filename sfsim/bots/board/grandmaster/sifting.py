"""Spending rollouts only where they may change a decision.

Each move's worth is a normal belief, which starts from the network's and is sharpened by rollouts.
A move stays in while more of them are expected to gain more than they cost (the knowledge gradient:
Frazier, Powell and Dayanik, 2008). So a clear or decided position takes few.
"""

from collections.abc import Callable

import numpy as np

from sfsim.compiled.records import Array

_FEWEST_WORLDS = 2  # in a round
_USUAL_SCATTER, _ITS_WEIGHT = 0.015, 16  # a rollout's variance, until so many have shown their own


def sift(
    value: Callable[[Array, range], Array],
    priors: Array,
    errors: Array,
    rollouts: int,
    price: float,
) -> int:
    """The best of two or more options. `value(options, worlds)` is by world and option.

    Only the gaps between `priors` matter, and `errors` are their standard errors. It plays at most
    `rollouts`, and each must be expected to gain its `price`.
    """
    options, results = np.arange(len(priors)), np.zeros((0, len(priors)))
    leader = int(priors.argmax())
    while len(options) > 1 and rollouts >= len(options):
        seen = len(results)
        worlds = min(max(seen // 2, _FEWEST_WORLDS), rollouts // len(options))
        rollouts -= worlds * len(options)
        results = np.vstack([results, value(options, range(seen, seen + worlds))])
        means, variances, scatter = _update(priors[options], errors[options], results)
        leader = int(options[means.argmax()])
        more = 3 * len(results) + 8  # one more round would seldom pay, where several might
        stays = _expected_gains(means, variances, scatter / more) > price * more
        stays |= options == leader
        options, results = options[stays], results[:, stays]
    return leader


def _expected_gains(means: Array, variances: Array, noise: float) -> Array:
    """From seeing each option and the leader once more, with so much variance."""
    shifts = variances * variances / (variances + noise)
    spreads = np.sqrt(shifts + shifts[means.argmax()])
    # A polynomial for the normal loss function, since exp differs between systems.
    nearness = np.maximum(1 - (means.max() - means) / spreads / 4, 0)
    return np.asarray(0.4 * spreads * nearness * np.square(np.square(nearness)))


def _update(priors: Array, errors: Array, results: Array) -> tuple[Array, Array, float]:
    """Each option's mean and its variance, and a rollout's variance within its world."""
    worlds, options = results.shape
    gains = results - results.mean(axis=1, keepdims=True)
    seen = gains.mean(axis=0)
    squares = np.square(gains - seen).sum() + _ITS_WEIGHT * _USUAL_SCATTER
    scatter = float(squares) / ((worlds - 1) * (options - 1) + _ITS_WEIGHT)
    doubts, noise = errors * errors, scatter / worlds
    surprises = seen - priors - np.average(seen - priors, weights=1 / (doubts + noise))
    trust = doubts / (doubts + noise)
    return priors + trust * surprises, trust * noise, scatter
