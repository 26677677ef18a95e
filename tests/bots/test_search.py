import numpy as np
import pytest

import sfsim
from sfsim.bots.board.imagining import WORLD, infer_tickets
from sfsim.bots.board.layout import MIND
from sfsim.bots.board.rollouts import PLAYOUT, roll_out
from sfsim.bots.catalogue import load_bot
from sfsim.editions.limits import MAX_TICKETS
from sfsim.editions.variants import resolve_edition
from sfsim.engine.records import allocate
from tests.bots.positions import positions


def sampled_world(position, draw):
    brief = position.engine.briefing(load_bot("expert", position.edition, 3))
    world, minds = allocate(WORLD)[0], allocate(MIND, 3)
    infer_tickets(brief, position.table, minds[0], world)
    space, no_moves = (world, allocate(PLAYOUT)[0], minds), np.empty(0, np.int64)
    roll_out(brief, position.table, position.own, space, 5, draw, no_moves, np.empty((1, 0, 2)))
    return world


def tickets_in_play(state):
    table, holdings = state["table"], state["holdings"]
    places = (table["tickets_drawn"] + np.arange(table["tickets_left"])) % MAX_TICKETS
    deck = state["decks"]["tickets"][places].tolist()
    held = [h["tickets"][: table["players"][h["seat"]]["ticket_count"]] for h in holdings[:3]]
    return deck, np.concatenate([*held, *(h["offer"][: h["offer_size"]] for h in holdings[:3])])


@pytest.mark.parametrize("rejects", ["bottom", "removed"])
def test_a_sampled_world_is_one_that_the_seat_could_be_in(rejects):
    edition = resolve_edition(rules={"rejected_tickets": rejects, "opening_tickets": 4})
    for draw, position in enumerate(positions(edition, 3, "planner", deal=0)):
        state, table, own = sampled_world(position, draw)["state"], position.table, position.own
        assert state["table"] == table
        assert state["holdings"][own["seat"]] == own
        hands = state["holdings"]["hand"][:3]
        assert (hands.sum(axis=1) == table["players"]["hand_size"][:3]).all()
        assert (hands >= table["players"]["known_cards"][:3]).all()
        row, deck = table["row"], state["decks"]["cards"][: table["deck_size"]]
        loose = np.bincount([*row[row >= 0], *deck], minlength=16) + table["discards"]
        assert (loose + hands.sum(axis=0) == position.engine.board["deck_counts"]).all()
        (deck, held), (true_deck, true_held) = map(tickets_in_play, (state, position.state))
        assert len({*deck, *held} - {-1}) == len(true_deck) + len(true_held)
        for ticket in np.flatnonzero(own["rejected"] > table["tickets_drawn"]):
            assert deck.index(ticket) == true_deck.index(ticket)
        assert not {*deck, *held} & {*np.flatnonzero(own["rejected"] < 0)}


def test_rivals_lanes_point_to_their_tickets():
    edition, chances = resolve_edition(), []
    for deal in range(10):
        halfway = next(p for p in positions(edition, 3, "planner", deal) if p.turn == 28)
        odds = sampled_world(halfway, 0)["odds"][1, : len(edition.tickets)]
        chances += [odds[ticket] / odds.sum() for ticket in halfway.observe(2).tickets]
    assert np.mean(chances) > 2 / len(edition.tickets)


def test_search_is_reproducible_and_beats_expert():
    def play(games, threads):
        bots = ["search:rollouts=300", "expert"]
        return sfsim.simulate(games, bots=bots, seed=2, threads=threads).table("players")

    players = play(100, threads=2)
    assert players.head(8).equals(play(4, threads=1))
    assert players.filter(bot="search:rollouts=300")["win_share"].mean() > 0.5


def test_with_nothing_to_search_it_is_expert():
    idle = "search:search_keeping=0:search_placing=0:search_turns=0"
    claims = [sfsim.simulate(5, bots=bot, seed=3).table("claims") for bot in (idle, "expert")]
    assert claims[0].equals(claims[1])
