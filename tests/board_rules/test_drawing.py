"""Drawing cards, settling the row, and running out of cards."""

import pytest

from tests.board_rules.scenes import small
from tests.scene import cards

WILD_ON_SHOW = "wild blue green black purple"
TWO_WILDS = "wild wild blue green black"


def test_a_turn_draws_two_cards_blind_or_from_the_row():
    scene = small().arrange(deck="red orange")
    scene.play("draw_deck")
    assert (scene.seat, scene.kinds()) == (1, {"draw_deck", "draw_row"})
    scene.play("draw_row", card="green")
    assert (scene.seat, scene.view(1).hand) == (2, cards("red green"))


def test_a_gap_is_filled_before_the_second_card():
    scene = small().arrange(deck="red")
    scene.play("draw_row", slot=1)
    assert scene.view().row == ("blue", "red", "black", "purple", "orange")
    assert scene.legal("draw_row", card="red")


def test_a_wild_from_the_row_ends_the_turn():
    scene = small().arrange(row=WILD_ON_SHOW)
    scene.play("draw_row", card="wild")
    assert (scene.seat, scene.view(1).hand) == (2, cards("wild"))


def test_a_wild_from_the_row_cannot_be_the_second_card():
    scene = small().arrange(row=WILD_ON_SHOW, deck="wild")
    scene.play("draw_row", card="blue")
    assert scene.view().row.count("wild") == 2
    assert not scene.legal("draw_row", card="wild")


def test_a_blind_wild_costs_one():
    scene = small().arrange(deck="wild wild")
    scene.play("draw_deck")
    scene.play("draw_deck")
    assert (scene.seat, scene.view(1).hand) == (2, cards("wild wild"))


@pytest.mark.parametrize(("budget", "cost", "wilds"), [(2, 1, 2), (3, 2, 1), (4, 2, 2), (2, 3, 0)])
def test_the_budget_and_a_wilds_cost_are_rules(budget, cost, wilds):
    scene = small(cards_per_turn=budget, face_up_wild_counts=cost).arrange(row=TWO_WILDS)
    for _ in range(wilds):
        scene.play("draw_row", card="wild")
    for _ in range(budget - wilds * cost):
        assert scene.seat == 1 and not scene.legal("draw_row", card="wild")
        scene.play("draw_deck")
    assert scene.seat == 2


def test_drawing_stops_when_no_card_fits():
    scene = small().arrange(row="red wild", rest="rival")
    scene.play("draw_row", card="red")
    assert (scene.seat, scene.view(1).hand) == (2, cards("red"))


def test_the_hand_limit_cuts_a_draw_short_and_then_forbids_it():
    scene = small(hand_limit=3).arrange("red red")
    scene.play("draw_deck")
    assert scene.seat == 2
    assert scene.wait_for(1).arrange("red red red").kinds() == {"claim"}


def test_a_third_wild_flushes_the_row():
    scene = small().arrange(row=TWO_WILDS, deck="wild red red red orange orange")
    scene.play("draw_row", card="blue")
    assert scene.state["row"] == ["red"] * 3 + ["orange"] * 2
    assert scene.state["discard"] == cards("wild wild wild green black")


def test_the_row_is_flushed_as_often_as_it_takes():
    scene = small().arrange(row=TWO_WILDS, deck="wild wild wild wild red red" + " orange" * 5)
    scene.play("draw_row", card="blue")
    assert (scene.state["row"], scene.state["discard"]["wild"]) == (["orange"] * 5, 6)


def test_flushing_can_be_turned_off():
    scene = small(flush_at_wilds=0).arrange(row=TWO_WILDS, deck="wild")
    scene.play("draw_row", card="blue")
    assert (scene.state["row"].count("wild"), scene.state["discard"]) == (3, {})


@pytest.mark.parametrize(("more", "wilds"), [("", 3), ("red", 2)])
def test_a_flush_needs_three_coloured_cards_outside_the_hands(more, wilds):
    scene = small().arrange(row=TWO_WILDS, deck=f"wild wild {more}", rest="rival")
    scene.play("draw_row", card="blue")
    assert scene.state["row"].count("wild") == wilds
    assert wilds == 2 or scene.state["discard"] == {}


def test_flushing_gives_up_when_a_legal_row_is_all_but_impossible():
    rules = {"wild_cards": 100, "row_size": 10, "flush_at_wilds": 1}
    scene = small(**rules).arrange(
        row="red " * 5 + "blue " * 5, deck="wild " * 100 + "green", rest="rival"
    )
    scene.play("draw_row", card="red")
    assert len(scene.state["row"]) == 10 and "wild" in scene.state["row"]


def test_a_claim_settles_the_row():
    scene = small("A-B 2").arrange("red red", row="blue", rest="rival")
    scene.play("claim")
    assert (scene.state["row"], scene.state["discard"]) == (["blue", "red", "red"], {})


def test_a_claim_can_make_a_flush_possible():
    scene = small("A-B 1").arrange("red", row="wild wild wild blue green", rest="rival")
    scene.play("claim")
    assert cards(" ".join(scene.state["row"])) == cards("wild wild blue green red")


def test_the_discards_become_the_deck_only_when_a_card_is_needed():
    scene = small().arrange(deck="red", rest="discard")
    scene.play("draw_deck")
    assert (scene.state["deck"], sum(scene.state["discard"].values())) == (0, 38)
    scene.play("draw_deck")
    assert (scene.state["deck"], scene.state["discard"]) == (37, {})


def test_the_new_deck_is_shuffled():
    scene = small()
    tops = set()
    for _ in range(60):
        tops.add(scene.arrange(rest="discard").play("draw_deck")["card"])
    assert len(tops) == 7


def test_with_no_deck_or_discards_nothing_is_drawn_blind_and_gaps_stay():
    scene = small().arrange(rest="rival")
    assert scene.kinds() == {"draw_row"}
    scene.play("draw_row", slot=0)
    assert scene.view().row == (None, "green", "black", "purple", "orange")
