"""The analysis scripts, at a tiny scale and with their lists of cases cut short."""

import importlib
import re
import sys
from itertools import islice
from pathlib import Path

import polars as pl
import pytest

import sfsim
from sfsim.lab.balance.design import Design
from sfsim.report import writing
from sfsim.report.pictures import Pictures

ANALYSIS = Path(__file__).parents[2] / "analysis"
SHORTER = {
    "first_player": {"GAMES": {"new_york": 1}},
    "ticket_win_rates": {},
    "souvenir_placement": {},
    "fairer_rule": {"candidates": lambda players: {"seat 1 loses 1 point": {"seat_points": [-1]}}},
    "fair_rules": {"JUDGE": "expert", "HAS_TICKETS": {"fair_seats": False}},
    "usa_validation": {},
    "against_people": {},
    "card_game_rules": {"OTHER_READINGS": [("robber_wilds_count", False)], "COUNTS": (2,)},
    "card_game_memory": {"MEMORIES": (0.7,)},
    "win_chances": {
        "COUNTS": (2,),
        "JUDGES": {"grandmaster": "grandmaster:rollouts=1"},
    },
}


@pytest.fixture
def script(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ANALYSIS)
    monkeypatch.setattr(sys, "argv", ["script", "--scale", "0.001", "--out", str(tmp_path)])
    return importlib.import_module


@pytest.mark.parametrize("name", SHORTER)
def test_a_script_writes_a_report_that_the_index_lists(script, monkeypatch, tmp_path, name):
    for constant, value in SHORTER[name].items():
        monkeypatch.setattr(script(name), constant, value)
    script(name).main()
    script("index").main()
    text = (tmp_path / name / "README.md").read_text("utf-8")
    assert f"python analysis/{name}.py --scale 0.001" in text and "](figures/" in text
    finding = re.search(r"^1\. (.*\d.*)", text, re.MULTILINE)[1]
    assert finding in (tmp_path / "README.md").read_text("utf-8")


def test_the_balance_script_writes_the_page_and_the_guide(script, monkeypatch, tmp_path):
    # Only for speed: its main run alone, and no figures.
    plans = Design.plans
    monkeypatch.setattr(Design, "plans", lambda design: dict(islice(plans(design).items(), 1)))
    monkeypatch.setattr(writing, "render_chart", lambda *_, **__: Pictures({}, b"", b""))
    script("balance").main()
    assert "--seed 1 --out balance" in (tmp_path / "balance/index.html").read_text("utf-8")
    assert not (tmp_path / "balance/runs").exists()
    guide = (tmp_path / "how_to_play/README.md").read_text("utf-8")
    assert "Never draw tickets, and" in guide and "Collect cards for about" in guide


def test_the_usa_tickets_rank_as_the_published_ones_do(script):
    figures = script("usa_figures")
    run = sfsim.simulate(3000, edition="usa", players=2, bots="planner", seed=1, threads=1)
    for frame, least in ((figures.tickets(run, 100), 0.5), (figures.links(run, 100), 0.3)):
        assert frame.filter(pl.col("ours").is_null()).is_empty()
        assert figures.correlate(frame["ours"], frame["published"])["rho"] > least


def test_scripts_use_only_public_names_and_storage():
    imports = re.findall(
        r"(?:from|import) (sfsim\S*)", "".join(p.read_text("utf-8") for p in ANALYSIS.glob("*.py"))
    )
    assert set(imports) == {"sfsim", "sfsim.report", "sfsim.storage"}
