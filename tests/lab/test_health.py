import polars as pl
import pytest

import sfsim
from sfsim.runs import reading


def estimates(run):
    return {row["metric"]: row for row in run.stats("health").iter_rows(named=True)}


def test_metrics_match_a_plain_count_over_the_tables(planner_run, monkeypatch):
    monkeypatch.setattr(reading, "_PART_GAMES", 250)
    run = sfsim.open_run(planner_run)
    games, players = run.table("games"), run.table("players")
    margins, leaders, lasts = [], [], []
    for seats in players.partition_by("game"):
        first, second = sorted(seats["score"], reverse=True)[:2]
        margins.append(first - second)
        halfway = seats["halfway_points"].to_list()
        for end, found in ((max, leaders), (min, lasts)):
            if halfway.count(end(halfway)) == 1:
                found.append(seats["win_share"][halfway.index(end(halfway))])
    expected = {
        "turns": games["turns"].to_list(),
        "score": players["score"].to_list(),
        "tickets_failed": players["tickets_failed"].to_list(),
        "winning_margin": margins,
        "ties": [margin == 0 for margin in margins],
        "blocked_players": [times > 0 for times in players["blocked"]],
        "halfway_leader_wins": leaders,
        "comebacks": lasts,
        "dry_deck": [turns > 0 for turns in games["dry_turns"]],
    }
    found = estimates(run)
    for metric, values in expected.items():
        assert found[metric]["estimate"] == pytest.approx(sum(values) / len(values)), metric
        assert found[metric]["low"] <= found[metric]["estimate"] <= found[metric]["high"]
    assert found["halfway_leader_wins"]["count"] == len(leaders) < run.games
    assert found["score"]["count"] == run.games
    assert found["stalls"]["estimate"] == 0 < found["stalls"]["high"]


def test_the_card_game_has_the_metrics_of_its_own_columns():
    found = estimates(sfsim.simulate(50, edition="card_game", bots="planner", seed=1))
    assert {"turns", "bonus_points", "halfway_leader_wins"} <= set(found)
    assert not {"dry_deck", "route_points", "souvenir_points"} & set(found)


def test_a_bot_without_plans_has_no_figure_for_blocking():
    rows = sfsim.simulate(1, bots="random", seed=1).stats("health")
    assert rows.filter(pl.col("metric") == "blocked").select("estimate", "count").row(0) == (
        None,
        0,
    )
