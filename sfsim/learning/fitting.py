"""Fitting a network to samples, a batch at a time."""

from typing import NamedTuple

import numpy as np

from sfsim.bots.board.network.records import TRAIT_COUNT
from sfsim.bots.board.network.weights import FIRST, LARGEST_WEIGHT, SECOND, Weights
from sfsim.compiled.records import Array, aligned_zeros
from sfsim.learning.gradient import (
    MEAN,
    WEIGHTS,
    adam_step,
    add_flag_rows,
    add_multiples,
    spread_errors,
)
from sfsim.learning.self_play import NOT_CLAIMABLE

BATCH = 512
MARGIN_LOSS = 0.5  # beside the cross-entropy of the win share
_DECAY = 0.03
_RANKING_GAP = 4  # steps, so that each has enough rankings
_NEAR = 0.015  # a lane that is worth this much less than the best move counts 1/e as much
_TRAIT_BITS = 1 << np.arange(TRAIT_COUNT, dtype=np.int32)


class Samples(NamedTuple):
    counts: Array
    flags: Array  # as bits
    targets: Array  # the win share, and the margin less what was in sight
    rankings: Array  # fewer rows than the others, for the shortlist: see `self_play`


def join_samples(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def fresh_weights(rows: int, generator: np.random.Generator) -> Weights:
    def drawn(spread: float, *shape: int) -> Array:
        return generator.normal(0, spread, shape).astype(np.float32)

    second = drawn(FIRST**-0.5, FIRST, SECOND)
    return Weights(
        drawn(0.03, rows, FIRST), second, drawn(0, SECOND), drawn(0.05, SECOND, 2), drawn(0, 2)
    )


class Fitter:
    """`state` has four rows: the weights, their running mean, and Adam's two moments."""

    def __init__(self, start: Weights) -> None:
        self._shapes = [array.shape for array in start]
        flat = np.concatenate([array.ravel() for array in start])
        room = -(-len(flat) // FIRST) * FIRST
        self.state = aligned_zeros(np.dtype(np.float32), 4 * room).reshape(4, room)
        self._gradient = aligned_zeros(np.dtype(np.float32), room)
        self.state[[WEIGHTS, MEAN], : len(flat)] = flat
        self.weights, self._slopes = self._split(self.state[WEIGHTS]), self._split(self._gradient)

    @property
    def mean(self) -> Weights:
        """A copy of the running mean, which is what plays."""
        return self._split(self.state[MEAN].copy())

    def fit(
        self, samples: Samples, rate: float, memory: float, generator: np.random.Generator
    ) -> None:
        """One pass, in random order. The running mean spans about `memory` passes."""
        order, dense = generator.permutation(len(samples.targets)), samples.counts.shape[1]
        if not len(order):
            return
        steps, first = max(1, len(order) // BATCH), self.weights.first
        usual = self._usual_inputs(samples, order[:BATCH])
        usual[dense] = 0  # the input that is always on, whose row is the biases
        rankings = np.array_split(
            generator.permutation(samples.rankings), -(-steps // _RANKING_GAP)
        )
        for step, batch in enumerate(np.array_split(order, steps)):
            slopes = self.find_gradient(*(array.take(batch, axis=0) for array in samples[:3]))
            # Stepping as if the inputs were centred keeps their common part from killing units.
            add_multiples(slopes.first, usual, -slopes.first[dense])
            if step % _RANKING_GAP == 0:
                self._fit_shortlist(rankings[step // _RANKING_GAP])
            before = usual @ first[: len(usual)]
            adam_step(self._gradient, self.state, rate, _DECAY)
            first[dense] -= usual @ first[: len(usual)] - before
        first[:dense] = first[:dense].clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        self.state[MEAN] += (self.state[WEIGHTS] - self.state[MEAN]) / np.float32(memory)

    def forget_unused(self, samples: Samples) -> None:
        """Clear the random first weights of inputs that these rules never set."""
        is_used = np.zeros(len(self.weights.first), bool)
        usual = self._usual_inputs(samples, np.arange(len(samples.targets)))
        is_used[: len(usual)] = usual != 0
        self.weights.first[~is_used] = 0
        self.state[MEAN] = self.state[WEIGHTS]

    def _usual_inputs(self, samples: Samples, some: Array) -> Array:
        bits = np.unpackbits(samples.flags[some].view(np.uint8), axis=1, bitorder="little")
        means = [x.mean(axis=0, dtype=np.float32) for x in (samples.counts[some], bits)]
        lanes = (samples.rankings.shape[1] - FIRST) // 2
        return np.concatenate(means)[: len(self.weights.first) - TRAIT_COUNT - lanes]

    def find_gradient(self, counts: Array, flags: Array, targets: Array) -> Weights:
        weights, slopes, dense = self.weights, self._slopes, counts.shape[1]
        first = counts @ weights.first[:dense]
        add_flag_rows(flags, weights.first[dense:], first)
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ weights.second + weights.second_biases, 0)
        errors = second @ weights.outputs + weights.output_biases
        errors[:, 0] = 0.5 + 0.5 * np.tanh(0.5 * errors[:, 0])
        errors = (errors - targets).clip(-1, 1)
        errors *= np.array([1, MARGIN_LOSS], np.float32) / len(errors)
        slopes.outputs[:], slopes.output_biases[:] = second.T @ errors, errors.sum(axis=0)
        errors = (errors @ weights.outputs.T) * (second > 0)
        slopes.second[:], slopes.second_biases[:] = first.T @ errors, errors.sum(axis=0)
        errors = errors @ weights.second.T
        errors *= first > 0
        np.matmul(counts.T, errors, out=slopes.first[:dense])
        spread_errors(flags, errors, slopes.first[dense:])
        return slopes

    def _fit_shortlist(self, rankings: Array) -> None:
        """Cross-entropy against each lane's nearness to the best move, with the units fixed."""
        lanes = (rankings.shape[1] - FIRST) // 2
        units, losses, packed = np.split(rankings, [FIRST, FIRST + lanes], axis=1)
        sample, lane = np.nonzero(losses > NOT_CLAIMABLE)
        traits = (packed[sample, lane].astype(np.int32)[:, None] & _TRAIT_BITS) > 0
        rows = slice(-TRAIT_COUNT - lanes, None)
        by_row, scores = units @ self.weights.first[rows].T, np.full_like(losses, NOT_CLAIMABLE)
        by_traits = (by_row[sample, :TRAIT_COUNT] * traits).sum(axis=1)
        scores[sample, lane] = by_row[sample, TRAIT_COUNT + lane] + by_traits
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
        wanted = np.exp(np.maximum(losses / _NEAR, -30))
        errors = odds * (wanted.sum(axis=1) / odds.sum(axis=1))[:, None] - wanted
        errors *= losses > NOT_CLAIMABLE
        by_trait = np.zeros((len(units), TRAIT_COUNT), np.float32)
        if len(sample):
            starts = np.flatnonzero(np.diff(sample, prepend=-1))
            by_trait[:] = np.add.reduceat(errors[sample, lane][:, None] * traits, starts)
        self._slopes.first[rows] = np.hstack([by_trait, errors]).T @ units / BATCH

    def _split(self, flat: Array) -> Weights:
        parts = np.split(flat, np.cumsum([np.prod(shape) for shape in self._shapes]))
        return Weights(*(x.reshape(shape) for x, shape in zip(parts, self._shapes, strict=False)))
