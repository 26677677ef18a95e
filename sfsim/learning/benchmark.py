"""Times one gradient step of master's network in several ways, on the same samples.

PyTorch is timed only if it is installed. sfsim does not need it.
"""

import time
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np
from threadpoolctl import threadpool_limits

from sfsim.bots.board.network.library import nearest
from sfsim.bots.board.network.weights import Weights
from sfsim.compiled.records import Array
from sfsim.editions.folder import load_edition
from sfsim.learning.fitting import BATCH, MARGIN_LOSS, Fitter, Samples
from sfsim.learning.lessons import Lesson, Pupil, School
from sfsim.learning.syllabus import Syllabus

RATE = 1e-4
Pass = Callable[[], None]


def dense_batches(samples: Samples, rows: int) -> list[tuple[Array, Array]]:
    bits = np.unpackbits(samples.flags.view(np.uint8), axis=1, bitorder="little")
    inputs = np.hstack([samples.counts, bits], dtype=np.float32)[:, :rows]
    parts = len(inputs) // BATCH
    return list(zip(*(np.array_split(x, parts) for x in (inputs, samples.targets)), strict=True))


def with_numpy(start: Weights, batches: list[tuple[Array, Array]]) -> Pass:
    weights = [array.copy() for array in start]
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in start]

    def one_pass() -> None:
        for inputs, targets in batches:
            first = np.maximum(inputs @ weights[0], 0)
            second = np.maximum(first @ weights[1] + weights[2], 0)
            errors = second @ weights[3] + weights[4]
            errors[:, 0] = 1 / (1 + np.exp(-errors[:, 0]))
            errors = (errors - targets) * np.array([1, MARGIN_LOSS], np.float32) / len(inputs)
            middle = errors @ weights[3].T * (second > 0)
            low = middle @ weights[1].T * (first > 0)
            slopes = (
                inputs.T @ low,
                first.T @ middle,
                middle.sum(0),
                second.T @ errors,
                errors.sum(0),
            )
            for array, (drift, spread), slope in zip(weights, moments, slopes, strict=True):
                drift += 0.1 * (slope - drift)
                spread += 0.005 * (slope * slope - spread)
                array -= RATE * drift / np.sqrt(spread + 1e-12)

    return one_pass


def with_pytorch(start: Weights, batches: list[tuple[Array, Array]]) -> Pass:
    import torch
    from torch.nn import functional

    torch.set_num_threads(1)
    weights = [torch.tensor(array, requires_grad=True) for array in start]
    optimiser = torch.optim.AdamW(weights, RATE, fused=True)
    tensors = [[torch.tensor(array) for array in batch] for batch in batches]

    def one_pass() -> None:
        for inputs, targets in tensors:
            second = ((inputs @ weights[0]).relu() @ weights[1] + weights[2]).relu()
            odds, margin = (second @ weights[3] + weights[4]).T
            loss = functional.binary_cross_entropy_with_logits(odds, targets[:, 0])
            optimiser.zero_grad()
            (loss + MARGIN_LOSS / 2 * functional.mse_loss(margin, targets[:, 1])).backward()
            optimiser.step()

    return one_pass


def main() -> None:
    edition, generator = load_edition(), np.random.default_rng(0)
    school, network = School(Syllabus(edition, [4], False), 0, {}), nearest(edition, 4).network
    weights, layout = network.weights_for(school.layout.rows), school.layout
    pupil = Pupil(weights, layout.count_rows, network.margin_weight)
    samples = school.play(pupil, [Lesson(4, 0, range(100))])
    samples = samples._replace(rankings=samples.rankings[:0])  # the others have no head
    fitter, pair = (Fitter(weights, layout.trait_row, threads) for threads in (1, 2))
    inputs_only = weights._replace(first=weights.first[: layout.trait_row])
    batches = dense_batches(samples, layout.trait_row)
    ways: dict[str, Pass] = {
        "sfsim": lambda: fitter.fit(samples, RATE, 1, generator),
        "two threads": lambda: pair.fit(samples, RATE, 1, generator),
        "plain numpy": with_numpy(inputs_only, batches),
    }
    if find_spec("torch"):
        ways["PyTorch"] = with_pytorch(inputs_only, batches)
    best = dict.fromkeys(ways, np.inf)
    with threadpool_limits(1):
        for _ in range(7):
            for name, one_pass in ways.items():
                began = time.perf_counter()
                one_pass()
                best[name] = min(best[name], time.perf_counter() - began)
    for name, seconds in best.items():
        each = seconds / len(samples.targets) * 1e6
        print(f"{name:12} {each:5.1f} us a sample, {seconds / best['sfsim']:.1f} x sfsim's")


if __name__ == "__main__":
    main()
