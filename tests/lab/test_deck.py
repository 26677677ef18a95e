from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import sfsim
from sfsim.editions.folder import load_edition, save_edition
from sfsim.editions.model import Lane, Location, Ticket
from sfsim.lab.deck.drafting import Drafter
from sfsim.lab.deck.pricing import DeckPricing
from sfsim.lab.deck.propose import propose_tickets
from sfsim.lab.tuning.goals import make_goal
from sfsim.lab.tuning.trials import Trial
from sfsim.maps.spaces import ticket_spaces
from sfsim.maps.ticket_pairs import pair_of
from sfsim.runs import unkept

QUICK = "--bots planner --threads 1 --seed 1 --format json"
ISLAND = Path(__file__).parents[2] / "docs/examples/island-routes.csv"


def bare(name="new_york"):
    return replace(load_edition(name), tickets=())


def small(*links):
    places = tuple(map(Location, "ABCDEFGH"[: 1 + max(map(max, links))]))
    return replace(bare(), locations=places, lanes=tuple(Lane(*link, 2, "grey") for link in links))


def draft(edition, count=None, like=None, keep=False, seed=1):
    return Drafter(edition, count, like, keep, seed).draft()


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["san_francisco", "new_york", "usa"])
def test_a_draft_has_the_nearest_boards_lengths_and_covers_the_board(name):
    printed, drafted = load_edition(name), draft(bare(name))
    assert ticket_spaces(drafted) == sorted(ticket_spaces(printed))
    pairs = [*map(pair_of, drafted.tickets)]
    assert len({*pairs} - {*printed.links}) == len(pairs)
    named = Counter(at for pair in pairs for at in pair)
    assert len(named) == len(printed.locations)
    assert max(named.values()) <= 3


def test_the_fewest_tickets_that_can_cover_a_board_do():
    assert len({at for t in draft(bare(), 8).tickets for at in pair_of(t)}) == 15


@pytest.mark.parametrize(("cars", "longest"), [(45, 9), (15, 7)])
def test_lengths_are_scaled_to_a_smaller_board_and_to_fewer_cars(cars, longest):
    drafted = draft(bare().with_rules({"cars": cars}), 18, load_edition("usa"))
    assert max(ticket_spaces(drafted)) == longest


def test_new_tickets_fill_what_the_kept_ones_leave():
    printed = load_edition("new_york")
    short = tuple(ticket for ticket in printed.tickets if ticket.points < 5)
    drafted = draft(replace(printed, tickets=short), 18, keep=True)
    assert drafted.tickets[: len(short)] == short
    assert sorted(ticket_spaces(drafted)) == sorted(ticket_spaces(printed))


def test_rules_that_deal_long_tickets_get_the_longest():
    drafted = draft(bare().with_rules({"long_tickets": 1}))
    drafted.check(4)
    spaces = ticket_spaces(drafted)
    assert [spaces[at] for at in drafted.long_tickets] == sorted(spaces)[-4:]


class KnownWorth:
    """Trials in which each ticket's fair price is known, and a point is worth 10 in 100 games."""

    goal, count = make_goal("tickets"), 0

    def __init__(self, fair):
        self.fair = fair

    def play(self, deck, players):
        self.count += 1
        misses = np.array([2.5 * (t.points - self.fair(pair_of(t))) for t in deck.tickets])
        return Trial(misses, np.full(len(misses), 0.05), 0)


@pytest.mark.parametrize("amiss", [0.5, 12], ids=["between two prices", "a misprint's price"])
def test_a_ticket_that_no_price_suits_is_swapped(amiss):
    drafter = Drafter(bare(), 12, None, False, 1)
    awkward = pair_of(drafter.draft().tickets[3])
    trials = KnownWorth(lambda pair: drafter.pairs[pair] + 1 + amiss * (pair == awkward))
    deck, swapped = DeckPricing(drafter.draft(), drafter, [4], trials).best()
    assert swapped == (awkward,)
    assert [ticket.points - 1 for ticket in deck.tickets] == ticket_spaces(deck)
    assert len(deck.tickets) == 12


def test_a_kept_ticket_is_never_swapped():
    drafter = Drafter(replace(bare(), tickets=(Ticket(0, 9, 4),)), 12, None, True, 1)
    trials = KnownWorth(lambda pair: drafter.pairs.get(pair, 4.5))
    deck, swapped = DeckPricing(drafter.draft(), drafter, [4], trials).best()
    assert (pair_of(deck.tickets[0]), swapped) == ((0, 9), ())


def test_from_bare_routes_to_a_fair_deck(command, monkeypatch):
    said = command(f"map import {ISLAND.as_posix()!r} --like new_york --set cars=12 --out bare")
    for text in (said.err, command("map check bare").out, command("simulate --edition bare").err):
        assert "sfsim map tickets" in text
    source, plans, tally_plans = files("bare"), [], unkept.tally_plans
    monkeypatch.setattr(
        unkept, "tally_plans", lambda given, *how: plans.extend(given) or tally_plans(given, *how)
    )
    rows = command(f"map tickets bare --count 10 --within 8 --games 1500 --out deck {QUICK}").rows
    assert files("bare") == source
    assert plans[-1].seed not in {plan.seed for plan in plans[:-2]}
    deck = load_edition("deck")
    assert plans[-1].edition == deck
    assert [row["points"] for row in rows] == [ticket.points for ticket in deck.tickets]
    assert max(abs(row["before"] - 0.25) for row in rows) > 0.1
    again = sfsim.simulate(4000, edition="deck", bots="planner", seed=9, threads=1)
    assert (again.stats("tickets")["win_share_dealt"] - 0.25).abs().max() < 0.09

    def warnings():
        found = command("map check deck --format json").rows
        return [r["finding"] for r in found if (r["check"], r["status"]) == ("tickets", "warning")]

    assert max(abs(row["points"] - row["spaces"]) for row in rows) >= 2
    assert not warnings()
    edited = replace(deck.tickets[0], points=20)
    save_edition(replace(deck, tickets=(edited, *deck.tickets[1:])), Path("deck"))
    assert [text.partition(";")[0] for text in warnings()] == [f"{deck.label(edited)} is worth 20"]


@pytest.mark.parametrize("keep", [False, True])
def test_all_but_the_ordinary_tickets_survives(command, keep):
    plain = load_edition()
    long = replace(plain.tickets[-1], long=True)
    source = replace(
        plain,
        locations=tuple(replace(p, district=at % 3) for at, p in enumerate(plain.locations)),
        lanes=tuple(replace(lane, tunnel=at % 2 == 0) for at, lane in enumerate(plain.lanes)),
        tickets=(long, *plain.tickets[:3]),
    )
    save_edition(source, Path("own"))
    options = f"--count 12 --within 50 --games 200 {'--keep' * keep} {QUICK}"
    rows = command(f"map tickets own --out deck {options}").rows
    deck, kept = load_edition("deck"), 4 if keep else 1
    assert replace(deck, tickets=source.tickets) == source
    assert deck.tickets[:kept] == source.tickets[:kept]
    assert [row["kept"] for row in rows] == [True] * kept + [False] * (12 - kept)


def test_a_board_in_two_parts_with_few_pairs():
    board = small((0, 1), (1, 2), (3, 4), (4, 5)).with_rules({"cars": 4})
    deck = propose_tickets(board, bots="planner", within=50, games=200, seed=1)
    assert {*map(pair_of, deck.edition.tickets)} == {(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)}
    assert deck.edition.rules["players"] == [2, 3]
    assert "in 2 parts" in deck.summary()
    assert "for 2 and 3 players only" in deck.summary()


def test_a_goal_that_is_missed_is_said_so(monkeypatch):
    monkeypatch.setattr("sfsim.lab.deck.pricing._MOST_TRIALS", 1)
    board = small((0, 1), (1, 2), (2, 3)).with_rules({"cars": 6})
    deck = propose_tickets(board, bots="planner", players=2, within=0.05, games=200, seed=1)
    assert not deck.meets_goal
    assert "The goal was not met" in deck.summary()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("tickets card_game --out new", "has no map"),
        ("colours card_game --out new", "has no map"),
        ("tickets own --like card_game --out new", "has no map"),
        ("tickets --like own --out new", "own has no tickets to take"),
        ("tickets own --count 7 --out new", "Give --count 6 or less"),
        ("tickets own --count 3 --out new", "2 players need 4 opening tickets"),
        ("tickets own --count 0 --out new", "count must be"),
        ("tickets own --players 4 --out new", "4 players need 8 opening tickets"),
        ("tickets own --set cars=1 --out new", "raise cars"),
        ("tickets --keep --count 20 --out new", "Give --count 24 or more"),
        ("tickets --set opening_tickets=0 --set opening_keep=0 --out new", "Deal at least one"),
        ("tickets own --out own --overwrite", "would replace"),
        ("colours own --out own --overwrite", "would replace"),
        ("tickets child --out own --overwrite", "would replace"),
        ("tickets --out own", "Add --overwrite"),
        ("tickets --out own/routes.csv/new", "Cannot write in"),
        ("colours --out own/routes.csv", "Cannot write in"),
    ],
)
def test_bad_input_is_refused_before_any_play(command, arguments, words):
    save_edition(replace(small((0, 1), (1, 2), (2, 3)), name="own"), Path("own"))
    Path("child").mkdir()
    Path("child/edition.toml").write_text('like = "../own"')
    before = files(".")
    done = command(f"map {arguments}")
    assert (done.status, done.out) == (2, "")
    assert words in done.err
    assert "Pricing" not in done.err
    assert files(".") == before
