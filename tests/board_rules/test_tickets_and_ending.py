"""Ticket turns, passing, and the last round."""

import pytest

from sfsim.compiled.decorators import in_python
from sfsim.engine.board.ending import is_last_turn, turns_after_trigger, turns_to_come
from tests.board_rules.scenes import small

LINE = "A-B 2, B-C 1, C-D 1, D-E 1"
THREE = "A-B 2, A-C 3, A-D 4"


def test_a_ticket_turn_takes_two_and_keeps_at_least_one():
    scene = small(LINE, THREE)
    scene.play("draw_tickets")
    first, second = scene.view().offered
    choices = {action.kept for action in scene.position.legal_actions()}
    assert choices == {(first,), (second,), (first, second)}
    scene.play("keep_tickets", kept=(second,))
    assert (scene.seat, scene.view(1).tickets) == (2, (second,))


@pytest.mark.parametrize("fate", ["bottom", "removed"])
def test_a_reject_goes_under_the_deck_or_leaves_the_game(fate):
    scene = small(LINE, THREE, rejected_tickets=fate)
    scene.play("draw_tickets")
    kept, rejected = scene.view().offered
    scene.play("keep_tickets", kept=(kept,))
    scene.play("draw_tickets")
    [third] = {0, 1, 2} - {kept, rejected}
    assert scene.view().offered == ((third, rejected) if fate == "bottom" else (third,))


def test_a_short_deck_gives_what_is_left_and_an_empty_one_nothing():
    scene = small(LINE, "A-B 2", drawn_keep=2)
    scene.play("draw_tickets")
    assert [action.kept for action in scene.position.legal_actions()] == [(0,)]
    scene.play("keep_tickets")
    assert "draw_tickets" not in scene.kinds()


def test_a_pass_is_legal_only_when_nothing_else_is():
    assert small("A-B 2").arrange("red", row="", rest="rival").kinds() == {"pass"}
    assert small("A-B 2").arrange("red red", row="", rest="rival").kinds() == {"claim"}
    assert small("A-B 2").arrange(row="red", rest="rival").kinds() == {"draw_row"}
    assert small("A-B 2", "A-B 2").arrange(row="", rest="rival").kinds() == {"draw_tickets"}


def test_when_all_pass_in_succession_the_game_is_stalled_and_scored():
    scene = small("A-B 3").arrange(row="", rest="rival")
    scene.play("pass")
    scene.play("claim", wilds=0)
    for _ in range(2):
        scene.arrange(row="", rest="rival").play("pass")
    assert (scene.result.end_reason, scene.result.scores) == ("stalled", [0, 4])
    [game] = scene.table("games")
    assert (game["turns"], game["trigger_seat"]) == (4, None)


def test_three_cars_do_not_start_the_last_round():
    scene = small(LINE, cars=5)
    scene.claim(1, 0)
    assert not scene.view().last_round


@pytest.mark.parametrize(("players", "trigger"), [(2, 1), (3, 2), (4, 4)])
def test_at_two_cars_everyone_has_one_more_turn(players, trigger):
    scene, seats = small(LINE, players=players, cars=4), []
    scene.claim(trigger, 0)
    while scene.seat:
        assert scene.view().last_round
        seats.append(scene.seat)
        scene.idle()
    assert seats == [(trigger + step) % players + 1 for step in range(players)]
    assert (scene.result.end_reason, scene.table("games")[0]["trigger_seat"]) == ("cars", trigger)


@pytest.mark.parametrize(
    ("last_round", "trigger", "seats"),
    [
        ("one_turn_each", 2, [3, 1, 2]),
        ("equal_turns", 1, [2, 3]),
        ("equal_turns", 3, []),
        ("equal_turns_and_one", 1, [2, 3, 1, 2, 3]),
        ("equal_turns_and_one", 3, [1, 2, 3]),
    ],
)
def test_the_last_round_is_as_long_as_the_rule_and_the_bots_kernels_say(last_round, trigger, seats):
    scene, seats = small(LINE, players=3, cars=4, last_round=last_round), list(seats)
    scene.claim(trigger, 0)
    board, public = scene.engine.board, scene.position.public
    for seat in range(3):
        assert in_python(turns_after_trigger)(board, trigger - 1, seat) == seats.count(seat + 1)
    while seats:
        assert scene.seat == seats.pop(0)
        assert in_python(is_last_turn)(board, public) == (scene.seat not in seats)
        for seat in range(3):
            assert in_python(turns_to_come)(board, public, seat) == seats.count(seat + 1)
        scene.idle()
    assert scene.result.end_reason == "cars"


def test_nothing_restarts_the_last_round():
    scene = small(LINE, cars=3)
    scene.claim(1, 1)
    scene.claim(2, 2)
    scene.claim(1, 3)
    assert scene.seat is None
    assert scene.table("games")[0]["trigger_seat"] == 1


def test_tickets_drawn_on_the_last_turn_count():
    scene = small(LINE, THREE, cars=4, drawn_tickets=3)
    scene.claim(1, 0)
    scene.take_tickets(1, 0, 1)
    assert scene.result.scores == [2 + 2 - 3, 0]
