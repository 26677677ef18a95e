import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from sfsim.editions.variants import resolve_edition
from sfsim.runs.compute import Compute
from sfsim.runs.plan import make_plan
from sfsim.runs.play import play_run

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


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


@pytest.fixture(scope="module")
def browser():
    """The Chromium that SFSIM_CHROMIUM names, or one on PATH, or else Playwright's own."""
    on_path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("SFSIM_CHROMIUM") or on_path
        )
