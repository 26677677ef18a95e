"""A policy is a folder and a name in its family's `POLICIES`."""

from importlib import import_module
from pathlib import Path

import pytest

import sfsim
from sfsim.bots import board, catalogue
from sfsim.bots.policy import policies_of
from sfsim.editions.families import FAMILIES
from sfsim.editions.folder import load_edition
from tests.board_referee.playing import play_and_referee


@pytest.mark.parametrize("family", FAMILIES)
def test_every_policy_folder_is_registered_and_its_names_are_its_own(family):
    folder, policies = Path(import_module(f"sfsim.bots.{family}").__path__[0]), policies_of(family)
    declared = {p.parent.name for p in folder.glob("*/__init__.py") if "POLICY =" in p.read_text()}
    assert set(policies) == declared
    bots = [name for policy in policies.values() for name in policy.built_in_bots]
    assert len(bots) == len(set(bots))
    for policy in policies.values():
        assert len({weight.name for weight in policy.weights}) == len(policy.weights)
        assert all(weight.low <= weight.default <= weight.high for weight in policy.weights)


@pytest.fixture
def hasty(monkeypatch):
    """As if tests/bots/policies/hasty had been copied into sfsim/bots/board, and listed there."""
    monkeypatch.setattr(
        board, "__path__", [*board.__path__, str(Path(__file__).parent / "policies")]
    )
    monkeypatch.setattr(board, "POLICIES", (*board.POLICIES, "hasty"))
    forget_policies()
    yield
    forget_policies()


def forget_policies():
    policies_of.cache_clear()
    catalogue._built_in_files.cache_clear()


@pytest.mark.usefixtures("hasty")
def test_a_new_policy_is_listed_played_stored_and_replayed(command):
    assert "picky" in command("bots").out
    play_and_referee(load_edition(), ["hasty", "picky", "planner"], games=3)
    assert command("simulate --bots picky,hasty:shortest=1 --games 20 --seed 1 --out r").status == 0
    run = sfsim.open_run("r")
    claims = run.table("claims").join(run.table("players"), ["game", "seat"])
    assert claims.filter(bot="picky")["length"].median() >= 3 > claims["length"].min()
    assert command("replay r --game 3").status == 0
