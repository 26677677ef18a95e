"""Paying for tickets, the Big Cities, and who wins."""

import random
from collections import Counter

import pytest

from tests.cards import plain_scoring
from tests.cards.scenes import CARD_GAME, started

CARDS = CARD_GAME.rules["colours"] * 10 + ["wild"] * 16
PLAIN = "Denver-Omaha"


def completed(tickets, stack):
    scene = started(tickets=tickets).give(1, stack=stack, tickets=range(len(tickets)))
    return scene.end_round()["completed"][0]


def result(*holdings, **rules):
    """Each seat holds these tickets, which cost one red card each, and can pay for them."""
    scene = started(len(holdings), [f"{t} red" for held in holdings for t in held], **rules)
    first = 0
    for seat, held in enumerate(holdings, 1):
        scene.give(seat, stack="red " * len(held), tickets=range(first, first + len(held)))
        first += len(held)
    scene.end_round()
    return scene.result


def test_only_the_stack_pays():
    scene = started(tickets=[f"{PLAIN} 5 red red"]).give(1, tickets=[0])
    scene.suit("red red red red")
    scene.give(1, hand="red red wild").end_round()
    assert (scene.view(1).stack, scene.result.scores) == ({"red": 1}, [-5, 0])


@pytest.mark.parametrize(
    ("stack", "is_paid"),
    [
        ("red red yellow", True),
        ("red yellow yellow", False),
        ("red wild yellow", True),
        ("wild wild wild", True),
        ("red wild blue blue", False),
    ],
)
def test_each_dot_takes_a_card_of_its_colour_or_a_locomotive(stack, is_paid):
    assert completed([f"{PLAIN} 5 red red yellow"], stack) == [0] * is_paid


@pytest.mark.parametrize(
    ("tickets", "stack", "chosen"),
    [
        pytest.param(["5 red", "6 red"], "red", [1], id="a card serves one ticket"),
        pytest.param(["5 red", "6 blue"], "wild", [1], id="and so does a locomotive"),
        pytest.param(["9 red blue", "5 red", "5 blue"], "red blue", [1, 2], id="not greedily"),
        pytest.param(["10 red blue", "5 red", "5 blue"], "red blue", [1, 2], id="more tickets"),
        pytest.param(["5 blue", "5 red", "5 green"], "wild", [0], id="file order"),
    ],
)
def test_the_allotment(tickets, stack, chosen):
    assert completed([f"{PLAIN} {ticket}" for ticket in tickets], stack) == chosen


def test_cities_settle_an_allotment_but_are_not_bought_with_points():
    assert completed(["Miami-Omaha 5 red", "Chicago-Omaha 5 red"], "red") == [1]
    assert completed([f"{PLAIN} 6 red", "New_York-Chicago 5 red"], "red") == [0]


def allot(held, stack):
    scene = started().give(1, stack=" ".join(stack), tickets=held)
    return scene.end_round()["completed"][0]


def test_the_allotment_against_brute_force():
    chance = random.Random(0)
    for _ in range(150):
        held, stack = chance.sample(range(46), 8), chance.sample(CARDS, chance.randint(3, 24))
        assert allot(held, stack) == plain_scoring.allot_by_brute_force(
            CARD_GAME, held, Counter(stack)
        )


@pytest.mark.parametrize("count", [15, 25, 46])
def test_the_allotment_of_many_tickets_against_a_solver(count):
    chance = random.Random(count)
    for _ in range(8):
        held, stack = chance.sample(range(46), count), chance.sample(CARDS, chance.randint(10, 60))
        plain_scoring.check_allotment(CARD_GAME, held, Counter(stack), allot(held, stack))


@pytest.mark.parametrize(("factor", "score"), [(1, 9 - 5), (0.5, 9 - 3)])
def test_open_tickets_are_subtracted(factor, score):
    scene = started(tickets=[f"{PLAIN} 9 red", f"{PLAIN} 5 blue"], failed_ticket_factor=factor)
    scene.give(1, stack="red", tickets=[0, 1]).end_round()
    assert scene.result.scores == [score, 0]


@pytest.mark.parametrize(
    ("city", "bonus"),
    {
        "New_York": 15,
        "Chicago": 12,
        "Los_Angeles": 12,
        "Dallas": 10,
        "Miami": 8,
        "Seattle": 8,
    }.items(),
)
def test_a_bonus_goes_to_the_most_completed_tickets_naming_its_city(city, bonus):
    scores = result([f"{city}-Omaha 0", f"Denver-{city} 0"], [f"{city}-Boston 0"]).scores
    assert scores == [bonus, 0]


def test_an_open_ticket_does_not_count_for_a_city():
    scene = started(tickets=["Miami-Omaha 0 red"]).give(1, tickets=[0])
    scene.end_round()
    assert scene.result.scores == [0, 0]


@pytest.mark.parametrize(("rule", "score"), [("both", 8 + 15), ("dearer", 15)])
def test_a_ticket_naming_two_cities_counts_for_both(rule, score):
    assert result(["Miami-New_York 0"], [], two_city_tickets=rule).scores == [score, 0]


@pytest.mark.parametrize(("rule", "each"), [("full", 15), ("split", 7), ("none", 0)])
def test_players_tied_for_a_city_all_get_it(rule, each):
    ticket = ["New_York-Omaha 0"]
    assert result(ticket, [], ticket, tied_cities=rule).scores == [each, 0, each]


@pytest.mark.parametrize(("fewest", "scores"), [(1, [8, 0]), (2, [0, 0]), (0, [65, 57])])
def test_a_city_takes_at_least_one_ticket(fewest, scores):
    assert result(["Miami-Omaha 0"], [], city_min_tickets=fewest).scores == scores


@pytest.mark.parametrize(
    ("first", "second", "shares"),
    [
        pytest.param([f"{PLAIN} 4"] * 2, [f"{PLAIN} 9"], [0, 1], id="the highest total"),
        pytest.param([f"{PLAIN} 4"] * 2, ["Miami-Omaha 0"], [1, 0], id="then most tickets"),
        pytest.param([f"{PLAIN} 8"], ["Miami-Omaha 0"], [0, 1], id="then most bonuses"),
        pytest.param([f"{PLAIN} 8"], [f"{PLAIN} 8"], [0.5, 0.5], id="or shared"),
    ],
)
def test_who_wins(first, second, shares):
    assert result(first, second).win_shares == shares


def test_house_rules_share_every_tie_and_give_a_handicap():
    assert result([f"{PLAIN} 8"], [], tie_break="none", seat_points=[0, 8]).win_shares == [0.5, 0.5]
