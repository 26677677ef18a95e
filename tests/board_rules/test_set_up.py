"""Seats, the deal, opening tickets and souvenir stacks."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from sfsim.editions.folder import load_edition
from sfsim.engine.board.build import build_board
from sfsim.errors import InputError
from tests.board_rules.scenes import SAN_FRANCISCO, real, small

SITES = {place.name for place in SAN_FRANCISCO.locations if place.souvenir_site}


def placements(scene):
    return [line for line in scene.finish_set_up() if line["action"] == "place_souvenirs"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_has_twenty_cars_and_play_goes_round_from_seat_one(players):
    scene = real(players)
    scene.finish_set_up()
    assert [player.cars for player in scene.view().players] == [20] * players
    for turn in range(2 * players):
        assert (scene.position.turn, scene.seat) == (turn + 1, turn % players + 1)
        scene.idle()


@pytest.mark.parametrize("players", [1, 5])
def test_other_player_counts_are_refused(players):
    with pytest.raises(InputError, match="2, 3, 4 players"):
        real(players)


def test_the_deck_is_eight_wilds_and_six_of_each_colour():
    hands = real(2, starting_hand=22, row_size=0).state["hands"]
    colours = ["blue", "green", "black", "purple", "red", "orange"]
    assert Counter(hands[0]) + Counter(hands[1]) == {"wild": 8, **dict.fromkeys(colours, 6)}


def test_each_seat_gets_two_cards_and_its_extras():
    state = real(seat_cards=[0, 1, 3], flush_at_wilds=0).state
    assert [sum(hand.values()) for hand in state["hands"]] == [2, 3, 5, 2]
    assert (len(state["row"]), state["deck"]) == (5, 44 - 12 - 5)


def test_the_first_row_is_settled():
    states = [real(deal=deal, wild_cards=25).state for deal in range(40)]
    assert all(state["row"].count("wild") < 3 for state in states)
    assert any(state["discard"] for state in states)


@pytest.mark.parametrize(("players", "tokens"), [(2, 2), (3, 2), (4, 3)])
def test_a_stack_goes_on_each_of_the_five_sites(players, tokens):
    assert len(SITES) == 5
    assert real(players).view().tokens == dict.fromkeys(SITES, tokens)


def test_everyone_is_dealt_two_tickets_before_anyone_chooses():
    scene = real()
    offers = [scene.view(seat).offered for seat in (1, 2, 3, 4)]
    assert len({ticket for offer in offers for ticket in offer}) == 8
    for seat, (first, second) in enumerate(offers, 1):
        assert scene.seat == seat
        kept = {action.kept for action in scene.legal("keep_tickets")}
        assert kept == {(first,), (second,), (first, second)}
        scene.play("keep_tickets", kept=(first,))
        assert scene.view(seat).tickets == (first,)


@pytest.mark.parametrize("fate", ["bottom", "removed"])
def test_opening_rejects_go_under_the_deck_or_leave_the_game(fate):
    scene, rejects, drawn = real(2, rejected_tickets=fate, drawn_tickets=1), [], []
    for _ in range(2):
        kept, rejected = scene.view().offered
        scene.play("keep_tickets", kept=(kept,))
        rejects.append(rejected)
    scene.finish_set_up()
    while "draw_tickets" in scene.kinds():
        scene.play("draw_tickets")
        drawn += scene.play("keep_tickets")["kept"]
    assert drawn[20:] == (rejects if fate == "bottom" else [])
    assert not set(rejects) & set(drawn[:20])


@pytest.mark.parametrize(
    ("players", "rules", "seats", "tokens"),
    [
        (4, {}, [4, 3], 3),
        (3, {}, [3, 2], 2),
        (2, {}, [2, 2], 1),
        (4, {"souvenir_placement": "early_seats"}, [1, 2], 3),
        (2, {"souvenir_placement": "early_seats"}, [1, 1], 1),
        (4, {"souvenir_placement": "random"}, [4, 3], 3),
        (4, {"souvenir_placement": "none"}, [], 0),
        (4, {"spare_stacks": 5}, [4, 3, 2, 4, 3], 3),
    ],
)
def test_who_places_the_spare_stacks(players, rules, seats, tokens):
    scene = real(players, **rules)
    placed = placements(scene)
    assert [line["seat"] for line in placed] == seats
    assert [scene.view().tokens[line["location"]] for line in placed] == [tokens] * len(seats)


def test_a_spare_stack_goes_anywhere_without_one_after_the_tickets_are_kept():
    scene, free = real(), set(SAN_FRANCISCO.location_names) - SITES
    for _ in range(4):
        scene.play("keep_tickets")
    for _ in range(2):
        assert {action.location for action in scene.position.legal_actions()} == free
        free.remove(scene.play("place_souvenirs")["location"])


def test_chance_picks_uniformly_among_the_free_locations():
    chosen = Counter()
    for deal in range(200):
        scene = real(2, deal=deal, souvenir_placement="random")
        chosen.update(line["location"] for line in placements(scene))
    assert set(chosen) == set(SAN_FRANCISCO.location_names) - SITES
    assert chisquare(list(chosen.values())).pvalue > 1e-4


def test_a_board_without_sites_has_no_spare_stacks():
    assert small("A-B 1, B-C 1", spare_stacks=2).view().tokens == {}
    assert len(small("A-B 1, B-C 1", sites="A", spare_stacks=2).view().tokens) == 3


def test_only_boards_with_attractions_or_districts_pay_for_weighing_them():
    names = ("san_francisco", "usa", "new_york", "london")
    assert [build_board(load_edition(n), 2).has_place_bonuses for n in names] == [0, 0, 1, 1]
