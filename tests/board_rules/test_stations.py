"""Europe's rules 22 to 28 and 32, and its long tickets."""

import pytest

import sfsim
from sfsim.editions.folder import load_edition
from tests.board_rules.scenes import BoardScene, small

EUROPE = load_edition("europe")


def board(lanes="A-B 1, B-C 1, C-D 1, B-E 1", tickets="", **rules):
    usual = {"stations": 3, "station_points": 4, "drawn_tickets": 8}
    return small(lanes, tickets, **usual | rules)


def build(scene, seat, location):
    scene.wait_for(seat).arrange("red red red").play("build_station", location=location)


def payments(scene, hand):
    return {(a.colour, a.wilds) for a in scene.wait_for(1).arrange(hand).legal("build_station")}


def test_stations_cost_one_two_and_three_cards_of_a_colour_and_no_cars():
    scene, hand = board(), "red red blue wild"
    assert payments(scene, hand) == {("red", 0), ("blue", 0), (None, 1)}
    build(scene, 1, "A")
    assert payments(scene, hand) == {("red", 0), ("red", 1), ("blue", 1)}
    build(scene, 1, "B")
    assert payments(scene, hand) == {("red", 1)}
    line = scene.play("build_station", location="C")
    assert (line["location"], line["paid"]) == ("C", {"red": 2, "wild": 1})
    assert payments(scene, "red red red red") == set()
    player = scene.view(1).players[0]
    assert (player.stations, player.cars) == (("A", "B", "C"), 20)


def test_a_location_holds_one_station():
    scene = board()
    build(scene, 1, "B")
    assert {a.location for a in scene.arrange("red").legal("build_station")} == set("ACDE")


def test_an_unbuilt_station_scores_and_a_useless_one_does_not():
    scene = board()
    build(scene, 1, "A")
    assert scene.stop().scores == [8, 12]


def test_a_station_borrows_one_rivals_lane_for_all_tickets_and_takes_the_best():
    scene = board(tickets="A-B 3, B-C 5, B-E 9")
    scene.take_tickets(1, 0, 1, 2)
    build(scene, 1, "B")
    scene.claim(2, 0, 1)
    assert (scene.view(1).borrowed, scene.view(1).completed) == ((1,), (1,))
    assert scene.stop().scores == [5 - 3 - 9 + 8, 2 + 12]


def test_borrowed_lanes_join_end_to_end():
    scene = board(tickets="A-D 7")
    scene.take_tickets(1, 0)
    scene.claim(2, 0, 1)
    scene.claim(1, 2)
    build(scene, 1, "A")
    assert scene.view(1).completed == ()
    build(scene, 1, "C")
    assert scene.stop().scores[0] == 1 + 7 + 4


def test_of_equal_points_the_loan_completes_more_tickets():
    scene = board(tickets="A-B 6, B-C 2, B-D 4")
    scene.take_tickets(1, 0, 1, 2)
    scene.claim(2, 0, 1)
    scene.claim(1, 2)
    build(scene, 1, "B")
    assert sorted(scene.view(1).completed) == [1, 2]


def test_a_borrowed_lane_is_no_part_of_the_longest_path():
    scene = board("A-B 2, B-C 3", "A-C 1", longest_path_bonus=10, station_points=0)
    scene.take_tickets(1, 0)
    scene.claim(1, 0)
    scene.claim(2, 1)
    build(scene, 1, "B")
    assert scene.stop().scores == [2 + 1, 4 + 10]


@pytest.mark.parametrize(("order", "shares"), [(["fewest_stations"], [0, 1]), ([], [0.5, 0.5])])
def test_fewer_stations_break_a_tie(order, shares):
    scene = board(station_points=0, tie_breaks=order)
    build(scene, 1, "A")
    assert scene.stop().win_shares == shares


def test_nobody_passes_who_can_build():
    scene = board("A-B 5", row_size=0).arrange("red", row="", rest="rival")
    assert {action.kind for action in scene.position.legal_actions()} == {"build_station"}


@pytest.mark.parametrize("players", [2, 5])
def test_each_seat_is_dealt_one_long_ticket_and_the_rest_leave_the_game(players):
    scene = BoardScene(EUROPE, players, 3, 0)
    for seat in range(1, players + 1):
        assert [EUROPE.tickets[t].long for t in scene.view(seat).offered] == [1, 0, 0, 0]
    assert {len(action.kept) for action in scene.legal("keep_tickets")} == {2, 3, 4}
    for _ in range(players):
        scene.play("keep_tickets", kept=scene.view().offered[2:])
    assert scene.view().tickets_left == 40 - 3 * players
    while scene.view().tickets_left:
        scene.play("draw_tickets")
        assert not any(EUROPE.tickets[t].long for t in scene.view().offered)
        scene.play("keep_tickets", kept=scene.view().offered)


def test_without_the_rule_long_tickets_are_ordinary():
    scene = BoardScene(EUROPE.with_rules({"long_tickets": 0}), 2, 0, 0)
    assert scene.view().tickets_left == 46 - 6


@pytest.mark.parametrize(
    ("edition", "rules", "message"),
    [
        ("europe", {"long_tickets": 2}, "need 8 long tickets, but 6 are marked.*to 1"),
        ("san_francisco", {"long_tickets": 1}, "but 0 are marked long"),
        ("europe", {"opening_tickets": 8}, "opening_tickets and long_tickets deal one seat 9"),
        ("europe", {"opening_keep": 5}, "more than opening_tickets and long_tickets"),
    ],
)
def test_keys_that_cannot_be_played_together_are_refused(edition, rules, message):
    with pytest.raises(sfsim.InputError, match=message):
        sfsim.Game(edition, 4, rules=rules)


def test_too_many_ways_to_borrow_are_refused():
    names = "ABCDEFGHIJKL"
    lanes = ", ".join(f"{a}-{b} 1" for a in names for b in names if a < b)
    with pytest.raises(sfsim.InputError, match="Lower stations to 4"):
        board(lanes, stations=5)


def test_every_choice_of_opening_tickets_has_a_number():
    game = sfsim.Game("europe", 2, seed=1)
    numbered = {game.action(number) for number in game.action_mask().nonzero()[0]}
    assert numbered == set(game.legal_actions()) and len(numbered) == 11
