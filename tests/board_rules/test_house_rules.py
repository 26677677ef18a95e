"""The rules that no printed edition here has."""

import pytest

import sfsim
from tests.board_rules.scenes import real, small

LINE = "A-B 2, B-C 1, C-D 1"


def test_extra_tickets_are_dealt_after_the_usual_ones_and_need_not_be_kept():
    usual, scene = real(3), real(3, seat_tickets=[0, 2, 1])
    offers = [scene.view(seat).offered for seat in (1, 2, 3)]
    assert [len(offer) for offer in offers] == [2, 4, 3]
    assert [offer[:2] for offer in offers] == [usual.view(seat).offered for seat in (1, 2, 3)]
    scene.play("keep_tickets")
    assert {len(action.kept) for action in scene.legal("keep_tickets")} == {1, 2, 3, 4}


def test_a_tickets_win_share_when_dealt_leaves_the_extra_ones_out():
    usual, extra = (
        sfsim.simulate(60, bots="expert", players=3, seed=1, rules={"seat_tickets": extras}).stats(
            "tickets"
        )
        for extras in ([], [0, 2, 1])
    )
    assert usual.sort("ticket")["dealt"].equals(extra.sort("ticket")["dealt"])


@pytest.mark.parametrize(
    ("opening", "later", "returned"),
    [
        ("as_rejected_tickets", "bottom", [1, 1]),
        ("as_rejected_tickets", "removed", [0, 0]),
        ("removed", "bottom", [0, 1]),
        ("bottom", "removed", [1, 0]),
    ],
)
def test_opening_rejects_have_a_fate_of_their_own(opening, later, returned):
    scene = real(2, rejected_opening_tickets=opening, rejected_tickets=later)

    def reject_one():
        left = scene.view().tickets_left
        scene.play("keep_tickets", kept=scene.view().offered[:1])
        return scene.view().tickets_left - left

    at_opening = reject_one()
    scene.finish_set_up()
    scene.play("draw_tickets")
    assert [at_opening, reject_one()] == returned


@pytest.mark.parametrize(
    ("placement", "placers"),
    [("late_seats", [1, 3, 3]), ("early_seats", [1, 3, 3]), ("random", [1, 3, 3]), ("none", [])],
)
def test_the_listed_seats_place_the_spare_stacks(placement, placers):
    lines = real(3, spare_stack_seats=[1, 3, 3], souvenir_placement=placement).finish_set_up()
    assert [line["seat"] for line in lines if line["action"] == "place_souvenirs"] == placers


def test_two_souvenirs_a_claim_takes_one_from_each_end_that_has_a_new_one():
    scene = small(LINE, sites="ABC", souvenirs_per_claim=2)
    assert len(scene.arrange("red red").legal("claim", lane=0)) == 1
    line = scene.claim(1, 0)
    assert scene.engine.narrate(line).endswith("the souvenirs at A and B")
    scene.claim(1, 1)
    assert scene.view().players[0].souvenirs == ("A", "B", "C")
    assert scene.view().tokens == {"A": 1, "B": 1, "C": 1}
    scene.stop()
    claims = scene.table("claims")
    assert [(row["souvenir"], row["second_souvenir"]) for row in claims] == [(0, 1), (2, None)]


def test_only_runs_with_two_souvenirs_a_claim_have_a_column_for_the_second():
    assert "second_souvenir" not in sfsim.simulate(2, bots="expert", seed=1).table("claims").columns
    run = sfsim.simulate(40, bots="expert", seed=1, rules={"souvenirs_per_claim": 2})
    claims = run.table("claims")
    seconds = claims["second_souvenir_name"].count()
    assert 0 < seconds == run.table("players")["souvenirs"].sum() - claims["souvenir"].count()


def test_a_row_refilled_at_the_end_of_the_turn_offers_no_new_card_before():
    scene = small(refill_row="end_of_turn").arrange(deck="red wild")
    scene.play("draw_row", slot=0)
    assert scene.view().row == (None, "green", "black", "purple", "orange")
    assert [action.slot for action in scene.legal("draw_row")] == [1, 2, 3, 4]
    assert scene.play("draw_deck")["card"] == "red"
    assert (scene.seat, scene.view().row[0]) == (2, "wild")


def test_the_limit_on_wilds_spares_those_that_ferries_demand():
    scene = small("A-B 3 red, B-C 4 red 2, C-D 3 blue", max_wilds_per_claim=1)
    scene.arrange("red red red blue wild wild wild wild")
    payments = {(action.lane, action.wilds) for action in scene.legal("claim")}
    assert payments == {(0, 0), (0, 1), (1, 2), (1, 3)}


@pytest.mark.parametrize("bot", ["planner", "expert"])
def test_bots_go_for_the_lane_with_two_souvenirs(bot):
    scene = small("A-B 2, C-D 2, E-F 2", sites="ACDE", cars=4, souvenirs_per_claim=2)
    assert scene.arrange("red red").position.choose(scene.bot(bot)).lane == 1


@pytest.mark.parametrize("bot", ["planner", "expert"])
@pytest.mark.parametrize(
    ("last_round", "lane"), [("equal_turns", 3), ("equal_turns_and_one", None)]
)
def test_bots_know_whether_a_turn_in_the_last_round_is_their_last(bot, last_round, lane):
    """With two turns there is time for the ticket. With one, the longest lane is best."""
    lanes = "X-Y 5, A-B 1 red, B-C 1 red, P-Q 2 red"
    scene = small(lanes, "A-C 20", cars=7, last_round=last_round)
    scene.take_tickets(2, 0)
    scene.claim(1, 0)
    chosen = scene.arrange("red red").position.choose(scene.bot(bot))
    assert chosen.lane in ([lane] if lane else [1, 2])


def test_action_numbers_cover_the_house_rules():
    rules = {"seat_tickets": [3], "souvenirs_per_claim": 2, "max_wilds_per_claim": 1}
    game = sfsim.Game(players=2, seed=3, rules=rules | {"refill_row": "end_of_turn"})
    while game.result is None:
        numbered = [game.action(int(number)) for number in game.action_mask().nonzero()[0]]
        assert sorted(map(repr, numbered)) == sorted(map(repr, game.legal_actions()))
        game.apply(game.suggest("expert"))
