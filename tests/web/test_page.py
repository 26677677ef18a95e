"""The page in Chromium, against one real server."""

import json
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import sfsim
from sfsim.editions.folder import edition_texts, load_edition
from sfsim.web.server import LARGEST_REQUEST
from tests.boards import without_coordinates
from tests.web.clicking import (
    PHONE,
    click_lane,
    click_on,
    click_place,
    moving,
    open_page,
    play_by_clicks,
    press,
)
from tests.web.serving import from_turn, serve

LAPTOP = {"width": 1024, "height": 640}
MARKUP = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=240_000)


@pytest.fixture(scope="module")
def address(api):
    return serve(api.site)


@pytest.fixture(scope="module")
def window(browser):
    faults = []
    return open_page(browser, LAPTOP, faults), faults


@pytest.fixture
def visit(window, address):
    """All tests use one window, since opening one costs more than most of them do."""
    page, faults = window

    def opened(screen="#/", size=LAPTOP):
        page.set_viewport_size(size)
        page.goto(address + screen)
        return page

    yield opened
    page.evaluate("localStorage.removeItem('sfsim setup'); location.hash = '#/game/none'")
    page.wait_for_selector(".failure")
    found, faults[:] = list(faults), []
    assert found == []


def my_turn(page):
    """Waits for the bots. False once the game is over."""
    return page.wait_for_selector(".banner.mine, table.scores").get_attribute("class") != "scores"


def name_of(page):
    return page.url.rpartition("/")[2]


def is_legible(board):
    """Every space is there, within the frame and longer than wide, and no name is on another."""
    drawing = board["drawing"]
    spaces, boxes = np.vstack(drawing["spaces"]), np.array([n["box"] for n in drawing["labels"]])
    touch = ((boxes[:, None, :2] < boxes[:, 2:]) & (boxes[:, None, 2:] > boxes[:, :2])).all(axis=2)
    assert [len(lane) for lane in drawing["spaces"]] == [n["length"] for n in board["lanes"]]
    assert ((spaces[:, :2] > 0) & (spaces[:, :2] < drawing["frame"])).all()
    assert spaces[:, 3].min() > drawing["lane_width"]
    return drawing["font"] >= 8 and touch.sum() == len(boxes)


def fits_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_whole_game_by_clicks_with_a_reload_and_then_its_review(api, visit, tmp_path):
    page = visit()
    page.get_by_text("House rules and your own maps").click()
    page.get_by_label("Rules to change").fill("cars=9")
    page.get_by_label("Seed").fill("4")
    page.get_by_label("Seat 1").last.select_option("planner")
    page.get_by_label("Seat 2").last.select_option("human")
    press(page, "Start the game")
    kinds, saw_last_round = set(), False
    while my_turn(page):
        game = api.game(name_of(page))
        if game.turn == 4 and game.history[-1].seat == 1:
            shown = page.locator(".table").inner_text()
            page.reload()
            assert my_turn(page) and page.locator(".table").inner_text() == shown
            kinds.add("reload")
        assert page.locator(".final").count() == game.observe(2).last_round
        assert page.locator(".held .ticket.done").count() == len(game.observe(2).completed)
        saw_last_round |= game.observe(2).last_round
        action = game.suggest("random" if game.turn == 2 else "planner")
        play_by_clicks(page, game, action)
        assert api.game(name_of(page)).history[len(game.history)].action == action
        kinds.add(action.kind)
    assert saw_last_round and kinds >= {"reload", "claim", "keep_tickets", "place_souvenirs"}
    game = api.game(name_of(page))
    assert game.edition.rules["cars"] == 9
    expect(page.locator(".scores .total td")).to_have_text([str(n) for n in game.result.scores])
    assert page.locator(".train").count() == sum(s.action.kind == "claim" for s in game.history)

    press(page, "Review the game")
    expect(page.locator(".verdict")).to_contain_text("Played")
    with page.expect_download() as saved:
        press(page, "Save")
    saved.value.save_as(tmp_path / "game.json")
    assert sfsim.Game.load(tmp_path / "game.json").result == game.result


def test_a_review_finds_a_mistake_shows_the_better_move_and_hides_it_for_a_retry(api, visit):
    name = api.start(rules="cars=7", seed="2")
    api.play(name, choose=lambda game: game.legal_actions()[0])  # only ever draws cards
    page = visit(f"#/review/{name}", PHONE)
    page.wait_for_selector(".mistakes:not(:has(progress))")
    verdicts = api.get(f"games/{name}/review")["verdicts"]
    mistakes = [each for each in verdicts if each["grade"] and each["seat"] == 1]
    assert page.locator(".graph .dot").count() == len(mistakes) > 1 and fits_window(page)
    page.keyboard.press("End")
    expect(page.locator(".verdict")).to_contain_text("The end")
    page.keyboard.press("p")
    last, game = mistakes[-1], api.game(name).at(mistakes[-1]["decision"])
    expect(page.locator(".line.best")).to_contain_text(last["best"], ignore_case=True)
    expect(page.locator(".reason")).to_have_text(last["reason"], ignore_case=True)
    best = game.legal_actions()[last["best_index"]]
    assert best.kind == "claim" and page.locator(f'.lane.best[data-lane="{best.lane}"]').count()

    press(page, "Retry")
    assert page.locator(".best, .reason").count() == 0
    assert last["best"].lower() not in page.locator("body").inner_text().lower()
    play_by_clicks(page, game, best, wait=False)
    expect(page.locator(".verdict")).to_contain_text("that is the best move")


def test_the_keyboard_plays_hints_and_undoes(api, visit):
    name = api.start(seed="3")
    api.play(name, from_turn(7))
    page, before = visit(f"#/game/{name}"), api.game(name)
    assert my_turn(page)
    moving(page, lambda: page.keyboard.press("d"))
    assert api.game(name).history[-1].action.kind == "draw_deck"
    moving(page, lambda: page.keyboard.press("u"))
    page.keyboard.press("h")
    best = api.get(f"games/{name}/decisions/{len(before.history)}/moves")["moves"][0]
    expect(page.locator("button.move").first).to_contain_text(best["move"], ignore_case=True)
    page.keyboard.press("Escape")

    def focused_lane():
        return page.evaluate("document.activeElement.dataset.lane")

    page.keyboard.press("b")
    lane = focused_lane()
    page.keyboard.press("Enter")
    moving(page, lambda: page.keyboard.press("Enter"))
    assert api.game(name).history[len(before.history)].action.lane == int(lane)
    page.keyboard.press("b")
    lane = focused_lane()
    page.keyboard.press("ArrowDown")
    assert focused_lane() != lane


def test_two_people_hand_over_the_screen_and_a_second_tab_keeps_up(api, visit):
    name = api.start(("human", "human"))
    page = visit(f"#/game/{name}")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".banner")).to_contain_text("Player 1 to move")
    expect(page.locator(".hand")).to_contain_text("Hidden")
    press(page, "Show player 1’s cards")
    moving(page, lambda: press(page, "Keep 2 tickets"))
    expect(other.locator(".banner")).to_contain_text("Player 2 to move")
    assert other.locator(".ticket").count() == 0
    press(page, "Hide my cards")
    expect(page.locator(".ticket")).to_have_count(0)
    press(page, "Show player 2’s cards")
    expect(page.locator(".choice .ticket")).to_have_count(2)
    other.close()


def test_a_custom_map_without_coordinates_plays_and_its_names_stay_text(api, visit):
    board = without_coordinates(load_edition("new_york"))
    places = tuple(replace(place, name=MARKUP + place.name) for place in board.locations)
    texts = edition_texts(replace(board, name=MARKUP, locations=places))
    files = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in texts.items()]
    page = visit(size=PHONE)
    page.get_by_text("House rules and your own maps").click()
    page.get_by_label("Open a map or a variant").set_input_files(files)
    expect(page.locator(".preview .place")).to_have_count(len(places))
    assert fits_window(page)
    press(page, "Start the game")
    while my_turn(page) and not (game := api.game(name_of(page))).observe(1).players[0].lanes:
        play_by_clicks(page, game, game.suggest("planner"))
    for part in ("#title", ".held", ".log"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert is_legible(api.get(f"boards/{api.board(MARKUP)}", shape="narrow"))
    assert page.locator("main img").count() == 0 and fits_window(page)


def test_europe_plays_a_tunnel_and_a_station_on_a_phone(api, visit):
    def tunnel_with_a_choice(game):
        for action in game.legal_actions():
            if action.kind == "claim" and game.edition.lanes[action.lane].tunnel:
                (tried := game.copy()).apply(action)
                if any(each.kind == "pay_tunnel" for each in tried.legal_actions()):
                    return action
        return None

    game = sfsim.Game("europe", 5, seed=1)
    game.names = ["me", *["planner"] * 4]
    while game.seat != 1 or not (claim := tunnel_with_a_choice(game)):
        game.apply(game.suggest("planner"))
    name = api.shelve(game)
    page = visit(f"#/game/{name}", PHONE)
    assert my_turn(page) and fits_window(page)
    play_by_clicks(page, game, claim)
    expect(page.locator(".choice")).to_contain_text("Turned up")
    for kind in ("pay_tunnel", "build_station"):
        assert my_turn(page)
        game = api.game(name)
        play_by_clicks(page, game, next(a for a in game.legal_actions() if a.kind == kind))
    mine = api.game(name).observe(1).players[0]
    assert claim.lane in mine.lanes and len(mine.stations) == 1
    expect(page.locator(".board .station").first).to_be_attached()


def test_a_position_is_entered_by_clicks_refused_while_impossible_and_then_advised_on(api, visit):
    page, edition = visit("#/position"), load_edition()
    page.wait_for_selector(".entering")
    click_lane(page, 0)
    page.keyboard.press("2")
    click_lane(page, 20)
    click_place(page, edition.location_names.index("Presidio"))
    page.get_by_label("A spare stack was placed here").check()
    click_on(page, ".card.gap")
    for card in ("red", "blue", "blue", "green", "wild"):
        click_on(page, f'[data-key="palette {card}"]')
    for _ in range(6):
        click_on(page, '[data-key="more red"]')
    page.get_by_label("Add a ticket").select_option("3")
    press(page, "Advise me")
    expect(page.get_by_role("alert").first).to_contain_text("Too many red cards")
    click_on(page, '[data-key="fewer red"]')
    page.reload()
    press(page, "Advise me")
    position = {
        "seat": 1,
        "hand": {"red": 5},
        "tickets": [3],
        "row": ["red", "blue", "blue", "green", "wild"],
        "spare_stacks": ["Presidio"],
        "seats": [{"lanes": [0]}, {"lanes": [20]}],
    }
    best = sfsim.Game.from_position(position).analyse(api.site.adviser).row(0, named=True)
    words = f"{best['move']}{best['win_share']:.0%}"
    expect(page.locator("button.move").first).to_contain_text(words, ignore_case=True)


def test_games_are_listed_opened_and_deleted_and_a_damaged_one_says_so(api, visit):
    game = sfsim.Game(players=2, seed=1)
    (api.site.shelf.folder / "torn.json").write_text(json.dumps(game.to_dict())[:500])
    page = visit()
    page.locator('[data-game="torn"]').get_by_text("Try to open").click()
    expect(page.locator(".failure")).to_contain_text("cut short")
    page.get_by_text("All games").click()
    page.locator('[data-game="torn"]').get_by_text("Delete").click()
    press(page, "Delete it")
    expect(page.locator('[data-game="torn"]')).to_have_count(0)
    file = {
        "name": "a.json",
        "mimeType": "text/json",
        "buffer": json.dumps(game.to_dict()).encode(),
    }
    page.get_by_label("Open a game").set_input_files(file | {"buffer": bytes(LARGEST_REQUEST)})
    expect(page.locator("#toast")).to_contain_text("over 8 MB")
    page.get_by_label("Open a game").set_input_files(file)
    expect(page.locator("#title")).to_have_text("San Francisco")


@pytest.mark.parametrize(
    ("title", "shape"),
    [("San Francisco", "laptop"), ("San Francisco", "narrow"), ("Europe", "narrow")],
)
def test_a_board_is_drawn_legibly(api, title, shape):
    assert is_legible(api.get(f"boards/{api.board(title)}", shape=shape))
