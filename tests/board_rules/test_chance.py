"""The `random` bot's fixed policy, separate random streams, and what a seat may know."""

from tests.board_rules.scenes import real, small
from tests.scene import evenly

ROW = "wild red red blue green"


def test_random_picks_a_kind_then_a_source_or_lane():
    scene = small("A-B 1 black, B-C 2 black, C-D 1 orange", "A-B 1").arrange("black black", row=ROW)
    scene.assert_random_chances(
        evenly(1 / 3, scene.legal("draw_deck") + scene.legal("draw_row"))
        | evenly(1 / 3, scene.legal("claim"))
        | evenly(1 / 3, scene.legal("draw_tickets"))
    )


def test_random_picks_its_second_card_among_the_sources_that_fit():
    scene = small().arrange(row=ROW)
    scene.play("draw_deck")
    assert len(scene.position.legal_actions()) == 5
    scene.assert_random_chances(evenly(1, scene.position.legal_actions()))


def test_random_picks_a_lane_then_the_fewest_wilds_then_a_token():
    scene = small("A-B 3, C-D 2 green, E-F 2 orange, G-H 2 grey 1", sites="AB")
    scene.arrange("red red blue blue green wild wild", row="", rest="rival")
    first = scene.legal("claim", lane=0, wilds=1)
    assert len(first) == 4  # red or blue, and either token
    scene.assert_random_chances(
        evenly(1 / 4, first)
        | evenly(1 / 4, scene.legal("claim", lane=1, wilds=1))
        | evenly(1 / 4, scene.legal("claim", lane=2, wilds=2))
        | evenly(1 / 4, scene.legal("claim", lane=3, wilds=1))
    )


def test_random_keeps_any_legal_subset_and_places_anywhere_free():
    scene = real(2, opening_tickets=4, opening_keep=2)
    for choices in (11, 11, 16, 15):
        assert len(scene.position.legal_actions()) == choices
        scene.assert_random_chances(evenly(1, scene.position.legal_actions()), draws=1000)
        scene.position.apply(scene.position.legal_actions()[0])


def offers(scene):
    return [scene.view(seat).offered for seat in range(1, scene.players + 1)]


def test_a_deal_depends_on_the_seed_and_its_number():
    scenes = [real(seed=seed, deal=deal) for seed, deal in ((1, 2), (1, 2), (2, 1), (1, 3), (0, 2))]
    for dealt in ([str(scene.state) for scene in scenes], [str(offers(s)) for s in scenes]):
        assert dealt[0] == dealt[1] and len(set(dealt)) == 4


def test_changing_the_cards_leaves_the_tickets():
    assert offers(real(wild_cards=30, starting_hand=5)) == offers(real())


def test_changing_the_tickets_or_the_placement_leaves_the_cards():
    drawn = []
    for scene in (real(), real(opening_tickets=5, souvenir_placement="random")):
        scene.finish_set_up()
        drawn.append(
            [
                scene.state,
                *(
                    scene.play("draw_deck")["card"]
                    for _ in range(60)
                    if "draw_deck" in scene.kinds()
                ),
            ]
        )
    assert drawn[0] == drawn[1]


def test_extra_cards_leave_the_other_hands():
    assert real(seat_cards=[2]).state["hands"][1:] == real().state["hands"][1:]


def test_one_seats_choices_leave_the_other_streams():
    def after(choices):
        scene = real(2, opening_tickets=8, souvenir_placement="random")
        bot = scene.bot("random")
        first = [scene.position.choose(bot) for _ in range(choices)]
        scene.play("keep_tickets")
        return first, [scene.position.choose(bot) for _ in range(5)], scene.finish_set_up(), scene

    (_, second, set_up, scene), (first, *again, other) = after(0), after(5)
    assert again == [second, set_up] and scene.state == other.state
    assert [len(action.kept) for action in first] != [len(action.kept) for action in second]


def test_a_seat_sees_the_size_of_a_rivals_hand_and_what_came_from_the_row():
    scene = small("A-B 1", "A-B 1")
    scene.take_tickets(1, 0)
    scene.arrange(deck="red")
    scene.play("draw_deck")
    scene.play("draw_row", card="green")
    first, second = scene.view(2).players[0], scene.view(1).players[1]
    assert (second.cards, second.taken_from_row, first.tickets) == (2, {"green": 1}, 1)


def test_a_seat_sees_neither_a_rivals_cards_nor_the_order_of_the_deck():
    views = []
    for deck in ("red red black", "wild blue orange"):
        scene = small().arrange(deck=deck)
        scene.play("draw_deck")
        scene.play("draw_deck")
        views.append(scene.view(2))
    assert views[0] == views[1]
