"""How much two networks differ that learnt the same rules. Comparisons allow for the result.

Each seed takes the usual learning, and all then play the same deals. What the deals themselves
add to the spread is taken off.
"""

import argparse
import json
import math
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from typing import Any

import polars as pl

from sfsim.editions.variants import resolve_edition
from sfsim.learning.learn import learn
from sfsim.runs.compute import Compute
from sfsim.runs.parts import Part
from sfsim.runs.plan import make_plan
from sfsim.runs.progress import ProgressBar
from sfsim.stats.comparison import CHANGES
from sfsim.stats.estimates import Z
from sfsim.stats.learners import NOISE_FILE, noise_name
from sfsim.stats.statistic import Statistic
from sfsim.storage import write_file

VARIANT = "most_tickets"


def every_pair(*parts: Part) -> list[Any]:
    return [CHANGES.tally(*pair) for pair in combinations(parts, 2)]


def paired_changes(networks: list[Path], games: int, compute: Compute) -> pl.DataFrame:
    """Each network's table against each other's, with the error of the deals alone."""
    edition, found = resolve_edition(variant=VARIANT), []
    # Told that one plan played both sides, CHANGES adds nothing for the learners.
    pairs = Statistic(
        every_pair, lambda totals, p, *_: [CHANGES.finish(t, p, p)[1] for t in totals]
    )
    for players in edition.rules["players"]:
        plans = [make_plan(edition, [n], games, players=players, seed=1) for n in networks]
        found += pairs.of_plans(plans, compute, f"Playing with {players} players")
    return pl.concat(found)


def spread_by_metric(changes: pl.DataFrame) -> dict[str, float]:
    variances = defaultdict(list)
    for row in changes.drop_nulls(["difference", "low", "high"]).to_dicts():
        sizes = 2 if row["unit"] == "share" else row["baseline"] ** 2 + row["variant"] ** 2
        by_chance = ((row["high"] - row["low"]) / (2 * Z)) ** 2
        if sizes:
            variances[noise_name(row["metric"])].append(
                (row["difference"] ** 2 - by_chance) / sizes
            )
    return {name: round(math.sqrt(max(sum(v) / len(v), 0)), 5) for name, v in variances.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--learn", type=int, help="games to learn in; default: the usual number")
    parser.add_argument("--games", type=int, default=15_000, help="for each network and count")
    parser.add_argument("--networks", type=Path, default=Path("runs/learner_noise"))
    parser.add_argument("--out", type=Path, default=NOISE_FILE)
    options, compute = parser.parse_args(), Compute(progress=ProgressBar())
    networks = [options.networks / f"seed_{seed}.npz" for seed in range(options.seeds)]
    for seed, path in enumerate(networks):
        if not path.exists():
            edition = resolve_edition(variant=VARIANT)
            learn(edition, compute, out=path, games=options.learn, seed=seed, resume=True)
    noise = spread_by_metric(paired_changes(networks, options.games, compute))
    write_file(options.out, json.dumps(noise, indent=1) + "\n")
    print(options.out.read_text())


if __name__ == "__main__":
    main()
