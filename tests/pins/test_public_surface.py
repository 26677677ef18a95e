"""What was released stays, with its defaults. Whatever is added must be optional."""

import json
from pathlib import Path

import pytest

from tests.pins import surface

RELEASED = json.loads((Path(__file__).parent / "released_surface.json").read_text())
# These now leave the choice to sfsim, as CHANGELOG.md says.
for name in ("advise", "compare", "sweep", "tune"):
    RELEASED["commands"][f"sfsim {name}"]["flags"]["--bots"] = None
RELEASED["commands"]["sfsim sweep"]["flags"]["--games"] = None
RELEASED["python"]["sfsim.Game.suggest"][1][2] = None
VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


@pytest.fixture(scope="module")
def commands():
    return surface.commands()


@pytest.fixture(scope="module")
def names():
    return surface.python_names()


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_command_keeps_its_flags_and_defaults(commands, name):
    was, now = RELEASED["commands"][name], commands[name]
    assert was["flags"].items() <= now["flags"].items()
    assert now["arguments"][: len(was["arguments"])] == was["arguments"]
    assert set(now["required"]) <= set(was["required"])


def test_every_python_name_is_still_there(names):
    assert not set(RELEASED["python"]) - set(names)


@pytest.mark.parametrize("name", [name for name, taken in RELEASED["python"].items() if taken])
def test_a_callable_takes_the_same_arguments(names, name):
    was, now = RELEASED["python"][name], names[name]
    positional = [parameter for parameter in was if "POSITIONAL" in parameter[1]]
    assert now[: len(positional)] == positional
    assert all(parameter in now for parameter in was)
    added = [parameter for parameter in now if parameter not in was]
    assert all(default != "required" or kind in VARIADIC for _, kind, default in added)
