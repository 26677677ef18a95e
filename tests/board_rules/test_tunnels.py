"""Europe's rules 14 to 21, and its rule 33."""

import pytest

from tests.board_rules.scenes import small


def tunnel(lane="A-B 2 red", **rules):
    return small(f"{lane}, B-C 1", tunnels=[0], **{"tunnel_cards": 3} | rules)


def extras(scene):
    return {(action.colour, action.wilds) for action in scene.legal("pay_tunnel")}


def test_a_tunnel_with_no_hit_is_claimed_at_once():
    scene = tunnel().arrange("red red", deck="blue green black")
    line = scene.play("claim", lane=0)
    assert (line["revealed"], line["extra"]) == (["blue", "green", "black"], {})
    assert scene.view(1).players[0].lanes == (0,)
    assert scene.view(1).discard == {"red": 2, "blue": 1, "green": 1, "black": 1}


def test_each_card_of_the_colour_and_each_wild_costs_one_more_of_either():
    scene = tunnel().arrange("red red red wild wild blue", deck="red wild blue")
    assert scene.play("claim", lane=0, wilds=0) is None
    assert (scene.seat, scene.view(2).tunnel.hits) == (1, 2)
    assert extras(scene) == {("red", 1), (None, 2)}
    line = scene.play("pay_tunnel", wilds=1)
    assert (line["action"], line["paid"]) == ("claim", {"red": 2})
    assert line["extra"] == {"red": 1, "wild": 1}
    assert (scene.view(1).hand, scene.view(1).tunnel) == ({"wild": 1, "blue": 1}, None)


def test_extra_cards_add_no_cars_and_no_points():
    scene = tunnel().arrange("red red red", deck="red blue blue")
    scene.play("claim", lane=0)
    scene.play("pay_tunnel")
    player = scene.view(1).players[0]
    assert (player.cars, player.route_points) == (18, 2)


def test_the_colour_paid_decides_the_hits_of_a_grey_tunnel():
    scene = tunnel("A-B 2").arrange("red red blue blue blue", deck="red red blue")
    scene.play("claim", lane=0, colour="blue")
    assert extras(scene) == {("blue", 0)}


def test_wilds_alone_are_hit_only_by_wilds_and_pay_only_in_wilds():
    scene = tunnel().arrange("wild wild wild red red", deck="red red wild")
    scene.play("claim", lane=0, wilds=2)
    assert (scene.view().tunnel.hits, extras(scene)) == (1, {(None, 1)})


@pytest.mark.parametrize("hand", ["red red", "red red red"])
def test_who_cannot_or_will_not_pay_keeps_the_cards_and_loses_the_turn(hand):
    scene = tunnel().arrange(hand, deck="red blue blue")
    scene.play("claim", lane=0)
    assert bool(extras(scene)) == (hand == "red red red")
    line = scene.play("decline_tunnel")
    assert (line["action"], line["paid"]) == ("tunnel_failed", {"red": 2})
    view = scene.view(1)
    assert (scene.seat, view.hand, view.players[0].lanes) == (2, {"red": len(hand.split())}, ())
    assert view.discard == {"red": 1, "blue": 2}
    assert 0 in scene.claimable(1)


def test_a_short_deck_goes_on_with_the_discards_but_not_the_cards_laid_down():
    scene = tunnel().arrange("red red", deck="blue", discard="green", rest="rival")
    assert scene.play("claim", lane=0)["revealed"] == ["blue", "green"]


def test_with_no_card_to_turn_a_tunnel_costs_nothing_more():
    scene = tunnel().arrange("red red", rest="rival")
    assert scene.play("claim", lane=0)["revealed"] == []


def test_with_no_tunnel_cards_it_is_an_ordinary_lane():
    scene = tunnel(tunnel_cards=0).arrange("red red", deck="red red red")
    assert "revealed" not in scene.play("claim", lane=0)


def test_the_limit_on_wilds_counts_the_extra_ones():
    scene = tunnel(max_wilds_per_claim=1).arrange("red wild wild", deck="red blue blue")
    scene.play("claim", lane=0)
    assert extras(scene) == set()


def test_a_souvenir_is_taken_only_by_getting_through():
    scene = small("A-B 1 red", sites="A", tunnels=[0], tunnel_cards=1)
    scene.arrange("red red", deck="red").play("claim")
    assert scene.view().players[0].souvenirs == ()
    assert scene.play("pay_tunnel")["souvenir"] == "A"


def test_twenty_rounds_of_failed_tunnels_end_the_game():
    scene, turns = tunnel(), 0
    while scene.seat:
        scene.arrange("red red", deck="red red red").play("claim", lane=0)
        scene.play("decline_tunnel")
        turns += 1
    assert (turns, scene.result.end_reason) == (40, "stalled")
