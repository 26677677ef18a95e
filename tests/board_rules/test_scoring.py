"""Tickets, souvenirs, bonuses and tie-breaks."""

from functools import partial

import pytest

from tests.board_rules import scenes

LINE = "A-B 1, B-C 1, C-D 1, D-E 1, E-F 1, F-G 1"

# Lanes score nothing here, so that a score is the rule under test alone.
small = partial(scenes.small, route_points=[0] * 5, drawn_tickets=8)


def test_a_ticket_needs_the_players_own_lanes_all_the_way():
    scene = small(LINE, "A-C 5, A-E 7, F-G 1")
    scene.take_tickets(1, 0, 1)
    scene.claim(1, 1, 0, 3, 5)
    scene.claim(2, 2)
    assert scene.view(1).completed == (0,)
    assert scene.stop().scores == [5 - 7, 0]


@pytest.mark.parametrize(("factor", "lost"), [(0, 0), (0.5, 3 + 5), (0.35, 2 + 4), (2, 30)])
def test_a_failed_ticket_is_multiplied_and_rounded_by_itself(factor, lost):
    scene = small(LINE, "A-C 5, A-E 10", failed_ticket_factor=factor)
    scene.take_tickets(1, 0, 1)
    assert scene.stop().scores == [-lost, 0]


@pytest.mark.parametrize(("symbols", "points"), list(enumerate([0, 0, 1, 2, 4, 6, 9, 12, 12])))
def test_souvenir_points(symbols, points):
    scene = small(", ".join(f"Z-{site} 1" for site in "ABCDEFGH"), sites="ABCDEFGH")
    for lane in range(symbols):
        scene.claim(1, lane)
    assert scene.stop().scores == [points, 0]


@pytest.mark.parametrize(
    ("first", "second", "scores"),
    [
        ([0, 1], [3], [10, 0]),
        ([0, 1], [3, 4], [10, 10]),
        ([0, 2, 5], [3, 4], [0, 10]),
        ([], [], [0, 0]),
    ],
)
def test_the_longest_path_bonus_goes_to_all_who_tie_but_not_at_zero(first, second, scores):
    scene = small(LINE, longest_path_bonus=10)
    for seat, lanes in ((1, first), (2, second)):
        for lane in lanes:
            scene.claim(seat, lane)
    assert scene.stop().scores == scores


@pytest.mark.parametrize(
    ("first", "second", "scores"),
    [([0, 1], [2], [10, 0]), ([0], [2], [10, 10]), ([], [], [0, 0])],
)
def test_the_most_tickets_bonus_goes_to_all_who_tie_but_not_at_zero(first, second, scores):
    scene = small(LINE, "A-B 0, B-C 0, C-D 0, D-E 0", most_tickets_bonus=10)
    scene.take_tickets(1, 0, 1)
    scene.take_tickets(2, 2, 3)
    for seat, lanes in ((1, first), (2, second)):
        for lane in lanes:
            scene.claim(seat, lane)
    assert scene.stop().scores == scores


def test_seat_points_are_a_handicap():
    assert small(players=3, seat_points=[-1, 4]).stop().scores == [-1, 4, 0]


def test_an_attraction_scores_once_for_each_player_who_touches_it():
    scene = small(LINE, attractions="BCEG", attraction_points=1)
    scene.claim(1, 0, 1, 4)
    scene.claim(2, 2)
    assert scene.stop().scores == [3, 1]


@pytest.mark.parametrize(
    ("districts", "lanes", "points"),
    [
        ({"A": 4, "B": 4, "C": 4}, [0, 1], 4),
        ({"A": 4, "B": 4, "C": 4}, [0], 0),
        ({"A": 4, "B": 4, "C": 4, "D": 4}, [0, 2], 0),  # all touched, but not joined
        ({"A": 4, "B": 1, "C": 4, "D": 1}, [0, 1], 4),  # the path may leave the district
        ({"A": 4, "B": 4, "D": 1, "E": 1}, [0, 3], 5),
        ({"A": 2, "G": 3}, [0], 2),  # a district of one place must be touched
    ],
)
def test_a_district_scores_its_number_when_all_its_places_are_joined(districts, lanes, points):
    scene = small(LINE, districts=districts, district_factor=1)
    scene.claim(1, *lanes)
    assert scene.stop().scores == [points, 0]


def test_the_score_is_the_sum_of_its_parts():
    scene = scenes.small("A-B 3, B-C 2, C-D 1", "A-C 5, A-D 6", sites="AC", seat_points=[7])
    scene.take_tickets(1, 0, 1)
    scene.claim(1, 0, 1)
    scene.stop()
    row = scene.table("players")[0]
    parts = [row[f"{part}_points"] for part in ("route", "ticket", "souvenir", "bonus")]
    assert (parts, row["score"]) == ([6, -1, 1, 7], 13)


@pytest.mark.parametrize(("handicap", "shares"), [(1, [0, 1]), (2, [0, 1]), (3, [1, 0])])
def test_the_highest_score_wins_and_then_the_most_tickets(handicap, shares):
    scene = small(LINE, "A-B 2", seat_points=[handicap])
    scene.take_tickets(2, 0)
    scene.claim(2, 0)
    assert scene.stop().win_shares == shares


@pytest.mark.parametrize(("bonus", "shares"), [(10, [0, 1]), (0, [0.5, 0.5])])
def test_the_longest_path_breaks_a_tie_only_where_it_scores(bonus, shares):
    scene = small(LINE, longest_path_bonus=bonus, seat_points=[bonus])
    scene.claim(2, 0)
    result = scene.stop()
    assert (result.scores, result.win_shares) == ([bonus, bonus], shares)


def test_tickets_break_a_tie_before_the_longest_path():
    scene = small(LINE, "A-B 10", longest_path_bonus=10)
    scene.take_tickets(1, 0)
    scene.claim(1, 0)
    scene.claim(2, 2, 3)
    result = scene.stop()
    assert (result.scores, result.win_shares) == ([10, 10], [1, 0])


def test_players_who_still_tie_share_the_win():
    shares = small(players=4, seat_points=[1, 0, 1, 1]).stop().win_shares
    assert shares == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3])


@pytest.mark.parametrize(
    ("tie_breaks", "winners"),
    [
        ([], [1, 2, 3, 4]),
        (["tickets"], [2]),
        (["souvenirs", "tickets"], [3]),
        (["cars_left"], [1, 4]),
        (["cars_left", "earlier_seat"], [1]),
        (["later_seat", "tickets"], [4]),
        (["tickets", "later_seat"], [2]),
    ],
)
def test_tie_breaks_apply_in_their_order(tie_breaks, winners):
    rules = {"seat_points": [3, 0, 2, 3], "tie_breaks": tie_breaks}
    scene = scenes.small("A-B 1, B-C 1", "A-B 2", players=4, sites="C", **rules)
    scene.take_tickets(2, 0)
    scene.claim(2, 0)
    scene.claim(3, 1)
    result = scene.stop()
    assert result.scores == [3] * 4
    assert result.win_shares == [(seat in winners) / len(winners) for seat in range(1, 5)]


def test_no_tie_break_outweighs_a_point():
    every = ["cars_left", "later_seat", "souvenirs", "tickets", "longest_path_bonus"]
    scene = scenes.small("A-B 5", route_points=[1] * 5, cars=8, tie_breaks=every)
    scene.claim(1, 0)
    assert scene.stop().win_shares == [1, 0]
