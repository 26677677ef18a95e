"""Suits, trios, robbery and the advance."""

import pytest

from tests.cards.scenes import CARD_GAME, started
from tests.scene import cards

EACH_COLOUR = pytest.mark.parametrize("colour", CARD_GAME.rules["colours"])


@EACH_COLOUR
def test_each_turn_begins_by_advancing_one_card_of_each_row(colour):
    scene = started()
    scene.suit(f"{colour} " * 3)
    assert scene.view(1).stack == {}
    scene.idle()
    assert scene.view().stack == cards(colour)
    assert scene.view().players[0].railyard == {colour: {colour: 2}}


def test_all_rows_advance_and_an_emptied_row_is_gone():
    scene = started()
    scene.suit("red red red")
    scene.idle()
    scene.give(1, "blue white yellow").play("play_trio")
    scene.idle()
    assert scene.view().stack == cards("red red blue white yellow")
    assert scene.state["railyards"][0] == {"red": {"red": 1}}


@pytest.mark.parametrize(("order", "stack"), [("first", "wild wild"), ("last", "red wild")])
def test_locomotives_advance_first(order, stack):
    scene = started(wilds_advance=order)
    scene.suit("red wild wild")
    scene.idle(3)
    assert scene.view().stack == cards(stack)


def test_a_suit_is_two_or_more_cards_with_a_coloured_one_among_them():
    assert started().suits("red blue") == started().suits("wild wild") == set()
    assert started().suits("red wild wild") == {("red", 1, 1), ("red", 1, 2)}
    assert started().suits("red red wild") == {("red", 2, 0), ("red", 1, 1), ("red", 2, 1)}


def test_the_shape_of_a_suit_is_a_rule():
    assert started(suit_coloured_cards=2).suits("red red blue wild") == {
        ("red", 2, 0),
        ("red", 2, 1),
    }
    assert started(shortest_suit=3).suits("red red wild") == {("red", 2, 1)}


def test_a_play_is_one_suit_or_trio_and_ends_the_turn():
    scene = started().give(1, "red red blue blue")
    scene.play("play_suit", colour="red")
    assert (scene.seat, scene.view(1).hand) == (2, cards("blue blue"))


@EACH_COLOUR
def test_a_colour_in_ones_own_railyard_cannot_be_played_until_it_has_left(colour):
    scene = started()
    scene.suit(f"{colour} {colour}")
    scene.idle()
    assert scene.suits(f"{colour} " * 4) == set()
    scene.idle(2)
    assert scene.suits(f"{colour} {colour}") == {(colour, 2, 0)}


def test_a_robbers_suit_is_longer_than_the_row_with_locomotives_counted_on_both_sides():
    scene = started()
    scene.suit("red red wild")
    assert scene.suits("red red red") == set()
    assert scene.suits("red red red wild") == {("red", 3, 1)}


def test_it_is_the_rows_length_now_that_counts():
    scene = started()
    scene.suit("red red red")
    scene.idle(2)
    assert scene.suits("red red red") == {("red", 3, 0)}


def test_a_house_rule_leaves_out_the_robbers_locomotives():
    scene = started(robber_wilds_count=False)
    scene.suit("red wild")
    assert scene.suits("red red wild wild") == set()
    assert scene.suits("red red red") == {("red", 3, 0)}


@EACH_COLOUR
def test_a_robbed_row_is_discarded_with_its_locomotives(colour):
    scene = started(3)
    scene.suit(f"{colour} wild")
    scene.idle()
    assert scene.suit(f"{colour} " * 3)["robbed"] == {"seat": 1, "cards": cards(f"{colour} wild")}
    state = scene.state
    assert state["railyards"] == [{}, {}, {colour: {colour: 3}}]
    assert (state["discard"], state["stacks"]) == (cards(f"{colour} wild"), [{}, {}, {}])
    assert state["hands"][0] == state["hands"][2] == {}


def test_a_house_rule_returns_robbed_locomotives():
    scene = started(robbed_wilds="returned")
    scene.suit("red wild")
    scene.suit("red red red")
    assert (scene.view(1).hand, scene.view().discard) == (cards("wild"), cards("red"))


def test_a_trio_is_three_colours_and_no_locomotive():
    assert started().trios("red red blue wild") == set()
    assert len(started().trios("red blue green yellow wild")) == 4
    scene = started().give(1, "red red blue yellow")
    scene.play("play_trio")
    assert scene.state["railyards"][0] == {c: {c: 1} for c in ("red", "blue", "yellow")}


def test_a_house_rule_lets_a_locomotive_stand_for_a_colour_of_a_trio():
    scene = started(trio_wilds=1).give(1, "red blue wild wild")
    assert len(scene.legal("play_trio")) == 6
    scene.play("play_trio", wild_colours=("white",))
    assert scene.state["railyards"][0]["white"] == {"wild": 1}


@pytest.mark.parametrize("turns_later", [0, 1], ids=["a rival's", "its own"])
def test_no_colour_of_a_trio_may_be_in_any_railyard(turns_later):
    scene = started()
    scene.suit("yellow yellow")
    for _ in range(turns_later):
        scene.idle()
    assert scene.trios("yellow blue green red") == {("blue", "green", "red")}
