"""The referee is worth something only if it catches a wrong game."""

import copy
from collections import Counter
from itertools import pairwise

import pytest

from sfsim.editions.folder import load_edition
from sfsim.editions.model import Lane
from tests.board_referee.cards import Cards, check_settling
from tests.board_referee.fouls import Foul
from tests.board_referee.playing import play_and_referee
from tests.board_referee.referee import check_tables, referee
from tests.board_referee.scoring import longest_trail

EDITION, PLAYERS = load_edition(), 3


@pytest.fixture(scope="module")
def replays():
    return play_and_referee(EDITION, ["random"] * PLAYERS, games=30)


def first(lines, action, test=lambda line: True):
    return next(line for line in lines if line["action"] == action and test(line))


def in_play(line):
    return line["turn"] > 0


def pay_one_short(lines):
    paid = first(lines, "claim")["paid"]
    paid[next(iter(paid))] -= 1


def claim_a_taken_lane(lines):
    claims = [line for line in lines if line["action"] == "claim"]
    claims[1]["lane"] = claims[0]["lane"]


def offer_a_kept_ticket_again(lines):
    line = first(lines, "keep_tickets", in_play)
    line["offered"][0] = lines[1]["kept"][0]
    line["kept"] = line["offered"]


def stop_after_one_card(lines):
    second = next(b for a, b in pairwise(lines) if a["turn"] == b["turn"] > 0)
    lines.remove(second)


def skip_the_last_turn(lines):
    lines[:] = [line for line in lines[:-1] if line["turn"] < lines[-1]["turn"]] + lines[-1:]


DOCTORED = {
    "wrong number of cards": pay_one_short,
    "taken or closed": claim_a_taken_lane,
    "top of the ticket deck": offer_a_kept_ticket_again,
    "rules call for|not this seat's move": stop_after_one_card,
    "rules call for": skip_the_last_turn,
    "too few tickets kept": lambda lines: lines[1].update(kept=[]),
    "not this seat's move": lambda lines: first(lines, "place_souvenirs").update(seat=1),
    "not free": lambda lines: first(lines, "place_souvenirs").update(location="Alcatraz"),
    "wrong size": lambda lines: first(lines, "place_souvenirs").update(tokens=3),
    "souvenirs on offer": lambda lines: first(lines, "claim", lambda n: n["souvenir"]).update(
        souvenir=None
    ),
    "a pass although": lambda lines: first(lines, "claim").update(action="pass"),
    "not conserved": lambda lines: lines[9]["state"].update(deck=lines[9]["state"]["deck"] + 1),
    "scores should be": lambda lines: lines[-1]["scores"].append(lines[-1]["scores"].pop() + 1),
    "wrong winner": lambda lines: lines[-1].update(win_shares=[0.5, 0.25, 0.25]),
    "lines follow the end": lambda lines: lines.append(lines[-1]),
    "stops before": lambda lines: lines.pop(),
}


@pytest.mark.parametrize("objection", DOCTORED)
def test_a_doctored_replay_is_caught(replays, objection):
    lines = copy.deepcopy(replays[0])
    DOCTORED[objection](lines)
    with pytest.raises(Foul, match=objection):
        referee(EDITION, PLAYERS, lines)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("cars", 21),
        ("end_at_cars", 3),
        ("last_round", "equal_turns"),
        ("last_round", "equal_turns_and_one"),
        ("wild_cards", 9),
        ("seat_cards", [0, 1]),
        ("row_size", 4),
        ("flush_at_wilds", 0),
        ("flush_at_wilds", 2),
        ("flush_at_wilds", 4),
        ("cards_per_turn", 3),
        ("face_up_wild_counts", 1),
        ("hand_limit", 6),
        ("opening_keep", 2),
        ("drawn_tickets", 3),
        ("drawn_keep", 2),
        ("rejected_tickets", "removed"),
        ("failed_ticket_factor", 0.5),
        ("second_lane_min_players", 4),
        ("souvenir_stack_size", 1),
        ("souvenir_stack_size", 3),
        ("souvenir_placement", "early_seats"),
        ("longest_path_bonus", 1),
        ("most_tickets_bonus", 1),
        ("seat_points", [0, 0, 1]),
        ("seat_points", {2: [], 3: [0, 0, 1]}),
        ("seat_tickets", [0, 1]),
        ("spare_stack_seats", [2, 3]),
        ("souvenirs_per_claim", 2),
        ("refill_row", "end_of_turn"),
        ("max_wilds_per_claim", 1),
        ("rejected_opening_tickets", "removed"),
    ],
)
def test_games_played_under_other_rules_are_caught(replays, key, value):
    with pytest.raises(Foul):
        for lines in replays:
            referee(EDITION.with_rules({key: value}), PLAYERS, lines)


def test_a_tie_broken_by_another_rule_is_caught():
    level = EDITION.with_rules(
        {"route_points": [0] * 5, "souvenir_points": [0], "failed_ticket_factor": 0, "cars": 3}
    )
    [lines] = play_and_referee(level, ["random"] * PLAYERS)
    with pytest.raises(Foul, match="wrong winner"):
        referee(level.with_rules({"tie_breaks": ["later_seat"]}), PLAYERS, lines)


def test_a_reject_may_not_come_back_before_the_tickets_above_it(replays):
    lines = copy.deepcopy(next(lines for lines in replays if len(lines[1]["kept"]) == 1))
    line = first(lines, "keep_tickets", in_play)
    line["offered"][0] = ({*lines[1]["offered"]} - {*lines[1]["kept"]}).pop()
    line["kept"] = line["offered"]
    with pytest.raises(Foul, match="top of the ticket deck"):
        referee(EDITION, PLAYERS, lines)


def test_a_doctored_table_is_caught(replays):
    expected = referee(EDITION, PLAYERS, replays[0])
    stored = copy.deepcopy(expected)
    stored["claims"][3]["wilds"] += 1
    with pytest.raises(Foul, match="claims table disagrees"):
        check_tables(expected, stored)


def test_a_flush_needs_enough_wilds_to_have_been_dealt():
    def cards(row, deck, discard):
        return Cards([], Counter(row), Counter(deck), Counter(discard))

    before = cards({"wild": 2, "red": 2}, {"wild": 1, "blue": 9}, {})
    flushed = cards({"blue": 5}, {"blue": 4}, {"wild": 3, "red": 2})
    check_settling(before, flushed, EDITION.rules)
    too_soon = cards({"blue": 5}, {"wild": 1, "blue": 3}, {"wild": 2, "red": 2, "blue": 1})
    with pytest.raises(Foul, match="no refill or flush"):
        check_settling(before, too_soon, EDITION.rules)


def test_a_trail_may_pass_a_location_twice_but_no_lane():
    loop_with_three_tails = [(0, 1, 1), (1, 2, 1), (2, 0, 1), (0, 3, 4), (0, 4, 3), (0, 5, 2)]
    assert longest_trail([Lane(*lane, "grey") for lane in loop_with_three_tails]) == 10


EUROPE = load_edition("europe")


@pytest.fixture(scope="module")
def european():
    return play_and_referee(EUROPE, ["random", "planner", "planner", "planner"], games=4)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("tunnel_cards", 0),
        ("tunnel_cards", 2),
        ("stations", 2),
        ("stations", 4),
        ("station_points", 3),
        ("long_tickets", 0),
        ("rejected_opening_tickets", "bottom"),
    ],
)
def test_europe_played_under_other_rules_is_caught(european, key, value):
    with pytest.raises(Foul):
        for lines in european:
            referee(EUROPE.with_rules({key: value}), 4, lines)


def share_a_location(lines):
    built = [line for line in lines if line["action"] == "build_station"]
    built[1]["location"] = built[0]["location"]


@pytest.mark.parametrize(
    ("objection", "doctor"),
    [
        ("costs 1 more", lambda lines: first(lines, "claim", pays_one_more).update(extra={})),
        ("should be turned up", lambda lines: first(lines, "tunnel_failed")["revealed"].pop()),
        ("station costs 1", lambda lines: first(lines, "build_station")["paid"].update(wild=2)),
        ("a station stands there", share_a_location),
    ],
)
def test_a_doctored_tunnel_or_station_is_caught(european, objection, doctor):
    lines = copy.deepcopy(next(g for g in european if "tunnel_failed" in str(g)))
    doctor(lines)
    with pytest.raises(Foul, match=objection):
        referee(EUROPE, 4, lines)


def pays_one_more(line):
    return sum(line.get("extra", {}).values()) == 1
