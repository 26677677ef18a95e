"""During play the server sends no hidden card or ticket, and not the seed."""

import json

import pytest

import sfsim
from tests.web.serving import from_turn

SEED = 987654321012345


def all_that_seat_2_is_told(api, name):
    view = api.get(f"games/{name}")
    now = f"games/{name}/decisions/{view['decisions']}"
    return view, api.get(now), api.get(f"{now}/moves")


@pytest.mark.parametrize(("edition", "turn"), [("san_francisco", 0), ("europe", 23)])
def test_dealing_the_unseen_afresh_changes_no_answer(api, edition, turn):
    game = sfsim.Game(edition, 3, seed=SEED)
    game.names = ["planner", "me", "planner"]
    while game.turn < turn or game.seat != 2:
        game.apply(game.suggest("planner"))
    twin = game.redeal(2, 1)
    assert twin.observe(1).tickets != game.observe(1).tickets
    told = [all_that_seat_2_is_told(api, api.shelve(each)) for each in (game, twin)]
    assert told[0] == told[1]


def test_the_log_the_review_the_list_and_the_file_keep_secrets_until_the_end(api):
    name = api.start(seed=str(SEED), rules="cars=9")
    api.heard.clear()
    view, game = api.play(name, from_turn(9)), api.game(name)
    rivals = [step for step in game.history if step.seat == 2]
    blind = sum(step.action.kind == "draw_deck" for step in rivals)
    entries = [entry for entry in view["log"] if entry["seat"] == 2]
    assert sum(entry["cards"].count(None) for entry in entries) == blind > 0
    assert entries[0]["text"].startswith(f"keeps {len(rivals[0].action.kept)} of 2 tickets")
    for entry in entries:
        said = {word.strip(",") for word in entry["text"].split()} & set(
            game.edition.rules["colours"]
        )
        assert not entry["cards"] or said <= set(entry["cards"])

    for decision, step in enumerate(game.history):
        past = api.get(f"games/{name}/decisions/{decision}")
        assert past["hand"] == game.at(decision).observe(1).hand
        assert bool(past["actions"]) == (step.seat == 1)
        if step.seat == 2:
            api.get(f"games/{name}/decisions/{decision}/moves", 400)
    review = api.get(f"games/{name}/review")
    assert review["total"] == len(game.history) - len(rivals)
    assert {verdict["seat"] for verdict in review["verdicts"]} == {1}
    for path in ("", "/review", "/decisions/0"):
        assert "stay hidden" in api.get(f"games/{name}{path}", 400, seat=2)
    api.get("games")
    assert api.post(f"games/{name}/file")["text"] is None
    assert not any(str(SEED) in text for text in api.heard)

    assert json.loads(api.post(f"games/{name}/file", deal="reveal")["text"])["seed"] == SEED
    end = api.play(name)
    assert not any(None in entry["cards"] for entry in end["log"])
    assert json.loads(api.post(f"games/{name}/file")["text"])["seed"] == SEED


def test_with_several_people_no_cards_show_until_one_asks(api):
    name = api.start(("human", "planner", "human"))
    view = api.get(f"games/{name}")
    assert (view["hand"], view["offered"], view["actions"]) == (None, [], [])
    assert "Several people" in api.get(f"games/{name}/review", 400)
    assert api.get(f"games/{name}", seat=3)["hand"] == api.game(name).observe(3).hand
