import pytest

from sfsim.editions.variants import resolve_edition
from sfsim.runs.compute import Compute
from sfsim.runs.plan import make_plan
from sfsim.runs.play import play_run


@pytest.fixture(scope="session")
def play():
    """Plays a temporary run. Keywords that `make_plan` does not take are rules."""

    def played(
        games,
        bots="planner",
        *,
        edition="san_francisco",
        players=None,
        seed=1,
        tables=None,
        seating="rotated",
        **rules,
    ):
        resolved = resolve_edition(edition, rules=rules)
        plan = make_plan(
            resolved, bots, games, players=players, seed=seed, seating=seating, tables=tables
        )
        return play_run(plan, compute=Compute(1))

    return played
