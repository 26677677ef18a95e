"""Times `Batch.step` on one thread, with observations and masks, under random legal actions."""

import time

import numpy as np

from sfsim.envs import Batch

GAMES, STEPS = 2048, 150
CASES = (
    ("san_francisco", None),
    ("san_francisco", "expert"),
    ("europe", None),
    ("card_game", None),
)


def steps_per_cpu_second(edition: str, opponents: str | None) -> float:
    batch, chance = Batch(GAMES, edition, seed=1, opponents=opponents), np.random.default_rng(1)
    masks, spent = batch.reset()[1], 0.0
    for _ in range(STEPS):
        legal, counts = np.flatnonzero(masks), np.count_nonzero(masks, axis=1)
        actions = legal[counts.cumsum() - 1 - chance.integers(counts)] % batch.action_count
        began = time.thread_time()
        masks = batch.step(actions)[1]
        spent += time.thread_time() - began
    return GAMES * STEPS / spent


if __name__ == "__main__":
    for case in CASES:
        print(f"{case[0]}, opponents {case[1]}: {steps_per_cpu_second(*case):,.0f} steps a second")
