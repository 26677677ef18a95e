import numpy as np
import pytest

import sfsim
from sfsim.bots.board.planning.records import Memory
from sfsim.bots.board.search.sample_world import World, infer_tickets, sample_world
from sfsim.bots.catalogue import load_bot
from sfsim.editions.limits import MAX_TICKETS
from sfsim.editions.variants import resolve_edition
from tests.bots.positions import positions


def sampled_world(position, draw):
    bot = position.engine.prepared(load_bot("expert", position.edition, 3)).parameters
    world = World()
    infer_tickets(bot, position.public, Memory(), world)
    sample_world(bot.board, position.public, position.own, world, 5, draw)
    return world


def tickets_in_play(state):
    public, private = state.public, state.private.first(3)
    places = (public.tickets_drawn + np.arange(public.tickets_left)) % MAX_TICKETS
    held = [own.tickets[: public.players[own.seat].ticket_count] for own in private]
    offered = [own.offer[: own.offer_size] for own in private]
    return state.decks.tickets[places].tolist(), np.concatenate([*held, *offered])


@pytest.mark.parametrize("rejects", ["bottom", "removed"])
def test_a_sampled_world_is_one_that_the_seat_could_be_in(rejects):
    edition = resolve_edition(rules={"rejected_tickets": rejects, "opening_tickets": 4})
    for draw, position in enumerate(positions(edition, 3, "planner", deal=0)):
        state, public, own = sampled_world(position, draw).state, position.public, position.own
        assert state.public.raw == public.raw
        assert state.private[own.seat].raw == own.raw
        hands = state.private.raw["hand"][:3]
        assert (hands.sum(axis=1) == public.players.raw["hand_size"][:3]).all()
        assert (hands >= public.players.raw["known_cards"][:3]).all()
        row, deck = public.row, state.decks.cards[: public.deck_size]
        loose = np.bincount([*row[row >= 0], *deck], minlength=16) + public.discards
        assert (loose + hands.sum(axis=0) == position.engine.board.deck_counts).all()
        (deck, held), (true_deck, true_held) = map(tickets_in_play, (state, position.state))
        assert len({*deck, *held} - {-1}) == len(true_deck) + len(true_held)
        for ticket in np.flatnonzero(own.rejected > public.tickets_drawn):
            assert deck.index(ticket) == true_deck.index(ticket)
        assert not {*deck, *held} & {*np.flatnonzero(own.rejected < 0)}


def test_rivals_lanes_point_to_their_tickets():
    edition, chances = resolve_edition(), []
    for deal in range(10):
        halfway = next(p for p in positions(edition, 3, "planner", deal) if p.turn == 28)
        odds = sampled_world(halfway, 0).odds[1, : len(edition.tickets)]
        chances += [odds[ticket] / odds.sum() for ticket in halfway.observe(2).tickets]
    assert np.mean(chances) > 2 / len(edition.tickets)


def test_search_is_reproducible_and_beats_expert():
    def play(games, threads):
        bots = ["search:rollouts=300", "expert"]
        return sfsim.simulate(games, bots=bots, seed=2, threads=threads).table("players")

    players = play(50, threads=2)
    assert players.head(8).equals(play(4, threads=1))
    assert players.filter(bot="search:rollouts=300")["win_share"].mean() > 0.5


def test_with_nothing_to_search_it_is_expert():
    idle = "search:search_keeping=0:search_placing=0:search_turns=0"
    claims = [sfsim.simulate(5, bots=bot, seed=3).table("claims") for bot in (idle, "expert")]
    assert claims[0].equals(claims[1])
