"""Ticket turns, passing, and the last round."""

import pytest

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
