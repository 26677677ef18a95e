"""Each pair of rules differs only in scoring, so the games differ only if the bot notices."""

import pytest

import sfsim

CASES = {
    "longest_path": ({"longest_path_bonus": 1}, {"longest_path_bonus": 40}),
    "souvenirs": ({"souvenir_points": [0]}, {"souvenir_points": [0, 5, 10, 15, 20, 25, 30, 35]}),
    "tickets_completed": ({"most_tickets_bonus": 0}, {"most_tickets_bonus": 40}),
    "tickets_failed": ({"failed_ticket_factor": 5}, {"failed_ticket_factor": 0}),
}


@pytest.mark.parametrize("column", CASES)
def test_the_expert_goes_for_what_pays(column):
    less, more = (
        sfsim.simulate(1000, bots="expert", players=2, seed=1, rules=rules, tables=())
        .table("players")[column]
        .cast(float)
        for rules in CASES[column]
    )
    change = more - less
    assert change.mean() > 4 * change.std() / 1000**0.5
