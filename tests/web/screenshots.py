"""The manual's pictures of the page: `python -m tests.web.screenshots`.

Given a folder, it instead puts every screen there, at a desktop's width and at a phone's.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from sfsim.web.advice import ADVISER
from tests.chromium import chromium
from tests.web.clicking import DESKTOP, PHONE, click_lane, click_on, open_page, press
from tests.web.serving import Api, as_planner, from_turn, serve, site_in

DOCS = Path(__file__).parents[2] / "docs"


def can(kind, turn):
    def is_there(view):
        return view["turn"] >= turn and any(each["kind"] == kind for each in view["actions"])

    return is_there


def table(api, page, until, seats=("human", "expert", "master"), choose=as_planner, **options):
    name = api.start(seats, **options)
    view = api.play(name, until, choose)
    page.goto(f"{page.url.partition('#')[0]}#/game/{name}")
    page.wait_for_selector(f'.table[data-revision="{view["revision"]}"]')
    return view


def play(api, page):
    view = table(api, page, can("claim", 22), seed="3")
    claims = [each for each in view["actions"] if each["kind"] == "claim"]
    best = max(claims, key=lambda each: (len(each["souvenirs"]), sum(each["paid"].values())))
    click_lane(page, best["lane"])


def review(api, page):
    table(api, page, lambda _: False, ("human", "expert"), seed="3")
    press(page, "Review the game")
    page.wait_for_selector(".mistakes:not(:has(progress))")
    verdicts = api.get(f"games/{page.url.rpartition('/')[2]}/review")["verdicts"]
    worst = max(
        verdicts, key=lambda v: (bool(v["grade"]), -v["seat"], v["best"][:5] == "claim", v["loss"])
    )
    click_on(page, f'[data-key="Whose mistakes {worst["seat"]}"]')
    click_on(page, f'[data-key="mistake {worst["decision"]}"]')
    page.wait_for_selector(".reason")


def retry(api, page):
    press(page, "Retry")


def score(api, page):
    table(api, page, lambda _: False, ("expert", "human", "gentle", "master"))
    page.get_by_text("Everyone’s tickets").click()


def last_round(api, page):
    table(api, page, lambda view: view["last_round"])
    press(page, "Hint")
    page.wait_for_selector("button.move")


def europe(api, page, until=None, choose=as_planner):
    seats = ("expert", "human", "planner", "master", "gentle")
    return table(
        api, page, until or can("build_station", 120), seats, choose, title="Europe", seed="2"
    )


def europe_tickets(api, page):
    europe(api, page, from_turn(0))


def tunnel(api, page):
    def any_tunnel(game):
        claims = (each for each in game.legal_actions() if each.kind == "claim")
        return next((a for a in claims if game.edition.lanes[a.lane].tunnel), as_planner(game))

    assert europe(api, page, can("decline_tunnel", 0), any_tunnel)["tunnel"]


def rules(api, page):
    press(page, "Help")


def home(api, page):
    page.goto(page.url.partition("#")[0])
    page.wait_for_selector(".preview svg")


def position(api, page):
    page.get_by_text("Enter a position").click()
    page.wait_for_selector(".entering")
    for seat, lanes in (("1", (4, 30)), ("2", (12, 45))):
        page.keyboard.press(seat)
        for lane in lanes:
            click_lane(page, lane)
    for card in ("red", "red", "wild"):
        click_on(page, f'[data-key="more {card}"]')
    click_on(page, ".card.gap")
    for card in ("red", "blue", "blue", "green", "wild"):
        click_on(page, f'[data-key="palette {card}"]')
    page.get_by_label("Add a ticket").select_option("3")
    press(page, "Advise me")
    page.wait_for_selector("button.move")


EVERY_SCREEN = (
    *(play, review, retry, score, last_round),
    *(europe, europe_tickets, tunnel, rules, home, position),
)


def main(folder=None):
    sizes = {"-desktop": DESKTOP, "-phone": PHONE} if folder else {"": DESKTOP}
    faults = []
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        api = Api(site_in(data, ADVISER))
        address = serve(api.site)
        for ending, size in sizes.items():
            page = open_page(browser, size, faults, device_scale_factor=1 + (size == PHONE))
            page.goto(address)
            for screen in EVERY_SCREEN if folder else (play, review):
                screen(api, page)
                page.mouse.move(0, 0)
                page.evaluate("scrollTo(0, 0)")
                picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
                small = picture.quantize(method=Image.Quantize.FASTOCTREE)  # a quarter of the bytes
                (picture if folder else small).save(
                    Path(folder or DOCS, f"{screen.__name__}{ending}.png")
                )
    assert not faults, faults


if __name__ == "__main__":
    main(*sys.argv[1:])
