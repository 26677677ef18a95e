"""Predicting how far untried rules would miss a goal, from those that were tried.

It is a Gaussian process. Changes mostly add up, so its kernel is linear, with a term for curves
and interactions and one for local quirks. The trials decide how much each term counts.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.linalg import solve_triangular

from sfsim.lab.tuning.trials import Floats, Trial

# In tolerances: the likely effect of one step, of two steps together, and of a quirk.
_SCALES = list(product((1.0, 3.0, 10.0), (0.02, 0.06, 0.2, 0.6), (0.1, 0.25, 0.6, 1.5)))
_QUIRK_REACH = 1.5  # steps
_LEAST_NOISE = 1e-3
_CHUNK = 20_000


def predict(tried: Floats, trials: Sequence[Trial], untried: Floats) -> tuple[Floats, Floats]:
    """Each row of `untried`: its expected misses, and their standard deviation."""
    misses = np.array([trial.misses for trial in trials])
    noise = np.diag([(trial.errors**2).mean() + _LEAST_NOISE for trial in trials])
    level = 1 + (misses**2).max()

    def kernel(dots: Floats, distances: Floats, scales: tuple[float, ...]) -> Floats:
        slope, curve, quirk = np.square(scales)
        near = np.exp(-distances / (2 * _QUIRK_REACH**2))
        return level + dots * (slope + curve * dots) + quirk * near

    def factor(scales: tuple[float, ...]) -> Floats:
        return np.linalg.cholesky(kernel(*_geometry(tried, tried), scales) + noise)

    def surprise(scales: tuple[float, ...]) -> float:
        lower = factor(scales)
        fit = solve_triangular(lower, misses, lower=True)
        return float((fit**2).sum() / 2 + misses.shape[1] * np.log(np.diag(lower)).sum())

    scales = min(_SCALES, key=surprise)
    whiten = solve_triangular(factor(scales), np.eye(len(tried)), lower=True)
    means, variances = [], []
    for start in range(0, len(untried), _CHUNK):
        points = untried[start : start + _CHUNK]
        shared = kernel(*_geometry(points, tried), scales) @ whiten.T
        means.append(shared @ (whiten @ misses))
        own = kernel((points**2).sum(axis=1), np.zeros(len(points)), scales)
        variances.append(own - (shared**2).sum(axis=1))
    return np.concatenate(means), np.sqrt(np.concatenate(variances).clip(1e-6))


def _geometry(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Dot products and squared distances."""
    dots = first @ second.T
    return dots, (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * dots
