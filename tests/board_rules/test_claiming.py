"""Paying for a lane, second lanes, and souvenirs."""

import pytest

from tests.board_rules.scenes import small
from tests.scene import cards

DOUBLE = "A-B 1 red, A-B 1 blue"
TWO_SITES = {"lanes": "A-B 1, A-C 1, B-C 1, A-D 1, A-E 1", "sites": "AB"}


@pytest.mark.parametrize(
    ("lane", "hand", "payments"),
    [
        ("2 red", "red red blue blue", {("red", 0)}),
        ("2 red", "red blue blue", set()),
        ("2 red", "red red wild", {("red", 0), ("red", 1)}),
        ("2 red", "wild wild", {(None, 2)}),
        ("2 grey", "red red blue blue green", {("red", 0), ("blue", 0)}),
        ("2 grey", "red blue", set()),
        ("2 grey", "red blue wild wild", {("red", 1), ("blue", 1), (None, 2)}),
        ("2 red 1", "red red", set()),
        ("2 red 1", "red red wild", {("red", 1)}),
        ("3 grey 2", "red red wild", set()),
        ("3 grey 2", "red red wild wild wild", {("red", 2), (None, 3)}),
    ],
)
def test_the_ways_to_pay(lane, hand, payments):
    claims = small(f"A-B {lane}").arrange(hand).legal("claim")
    assert {(action.colour, action.wilds) for action in claims} == payments
    assert len(claims) == len(payments)


def test_a_claim_spends_cards_and_cars_and_is_the_whole_turn():
    scene = small("A-B 3 red").arrange("red red red wild blue")
    scene.play("claim", wilds=1)
    view = scene.view(1)
    assert (view.hand, view.discard) == (cards("red blue"), cards("red red wild"))
    assert (view.players[0].cars, view.players[0].lanes, scene.seat) == (17, (0,), 2)


def test_a_lane_needs_enough_cars():
    assert small("A-B 3, B-C 4", cars=3).claimable(1) == {0}


@pytest.mark.parametrize(("length", "points"), [(1, 1), (2, 2), (3, 4), (4, 7), (5, 10)])
def test_route_points(length, points):
    scene = small(f"A-B {length}")
    scene.claim(1, 0)
    assert scene.view().players[0].route_points == points
    assert scene.stop().scores == [points, 0]


@pytest.mark.parametrize(
    ("players", "rules", "left"),
    [(2, {}, set()), (3, {}, {1}), (2, {"second_lane_min_players": 2}, {1})],
)
def test_a_second_lane_is_open_to_rivals_with_enough_players(players, rules, left):
    scene = small(DOUBLE, players=players, **rules)
    scene.claim(1, 0)
    assert scene.claimable(2) == left


def test_nobody_owns_two_lanes_of_a_link():
    scene = small(f"{DOUBLE}, B-A 2", players=4)
    scene.claim(1, 1)
    scene.claim(2, 2)
    assert [scene.claimable(seat) for seat in (1, 2, 3)] == [set(), set(), {0}]


def test_a_token_at_an_end_must_be_taken():
    scene = small(**TWO_SITES).arrange("wild")
    assert [action.souvenir for action in scene.legal("claim", lane=1)] == ["A"]
    scene.claim(1, 1)
    assert (scene.view().players[0].souvenirs, scene.view().tokens) == (("A",), {"A": 1, "B": 2})


def test_with_tokens_at_both_ends_the_player_chooses_one():
    scene = small(**TWO_SITES).arrange("wild")
    assert {action.souvenir for action in scene.legal("claim", lane=0)} == {"A", "B"}
    scene.claim(1, 0, souvenir="B")
    assert scene.view().tokens == {"A": 2, "B": 1}


def test_a_symbol_is_taken_once():
    scene = small(**TWO_SITES)
    assert [scene.claim(1, lane)["souvenir"] for lane in (1, 3, 0)] == ["A", None, "B"]


def test_the_token_left_behind_can_be_taken_with_a_later_lane():
    scene = small(**TWO_SITES)
    scene.claim(1, 0, souvenir="B")
    assert scene.claim(1, 1)["souvenir"] == "A"


def test_an_empty_stack_gives_nothing():
    scene = small(**TWO_SITES, players=3)
    taken = [scene.claim(seat, lane)["souvenir"] for seat, lane in ((1, 1), (2, 3), (3, 4))]
    assert taken == ["A", "A", None]


@pytest.mark.parametrize("lane", [0, 62, 63, 64, 127, 128])
def test_a_lane_is_found_wherever_it_is_listed(lane):
    lanes = [f"P{at % 100}-Q{at // 100} 1 {'red' if at == lane else 'blue'}" for at in range(129)]
    scene = small(", ".join(lanes)).arrange("red", row="", rest="rival")
    assert [action.lane for action in scene.position.legal_actions()] == [lane]
    assert scene.position.choose(scene.bot("random")).lane == lane
