"""The array holds what `observe` does, within its bounds, and nothing hidden."""

import hashlib
import random

import numpy as np
import pytest

import sfsim
from tests.bots.positions import with_secrets_reshuffled


def stages(edition, players, every=7):
    """One game, mostly of sound moves, at some of its decisions and at its end."""
    game, chance = sfsim.Game(edition, players, seed=1), random.Random(0)
    while game.result is None:
        if chance.randrange(every) == 0 or getattr(game.observe(1), "tunnel", None):
            yield game
        is_wild = chance.random() < 0.1
        game.apply(chance.choice(game.legal_actions()) if is_wild else game.suggest("planner"))
    yield game


def members(flags):
    return np.flatnonzero(flags).tolist()


def counts(view, values):
    names = [*view.edition.rules["colours"], "wild"]
    return {name: count for name, count in zip(names, values, strict=False) if count}


def check_shared_blocks(game, seat):
    array, view = game.encode(seat), game.observe(seat)
    assert (game.layout.low <= array).all() and (array <= game.layout.high).all()
    blocks, others = game.layout.split(array), view.players[seat - 1 :] + view.players[: seat - 1]
    assert members(blocks["seat"]) == [seat - 1]
    assert [others[row].seat for row in members(blocks["to_move"])] == [game.seat] * bool(game.seat)
    assert (counts(view, blocks["hand"]), blocks["deck"]) == (view.hand, view.deck)
    assert counts(view, blocks["discard"]) == view.discard
    assert tuple(next(iter(counts(view, slot)), None) for slot in blocks["row"]) == view.row
    assert members(blocks["tickets"]) == sorted(view.tickets)
    assert tuple(blocks["offered"].nonzero()[1]) == view.offered
    assert blocks["tickets_left"] == view.tickets_left
    assert blocks["cards_held"].tolist() == [player.cards for player in others]
    assert blocks["tickets_held"].tolist() == [player.tickets for player in others]
    return blocks, view, others


@pytest.mark.parametrize(("edition", "players"), [("san_francisco", 4), ("europe", 3)])
def test_a_boards_array_is_its_observation(edition, players):
    seen = set()
    for game in stages(edition, players, every=1):
        blocks, view, others = check_shared_blocks(game, 2)
        names = np.array(view.edition.location_names)
        assert members(blocks["completed"]) == sorted(view.completed)
        assert blocks["last_round"] == view.last_round
        for row, player in enumerate(others):
            assert members(blocks["lanes"][row]) == sorted(player.lanes)
            assert not blocks["open_lanes"][list(player.lanes)].any()
            assert (blocks["cars"][row], blocks["route_points"][row]) == (
                player.cars,
                player.route_points,
            )
            for block in {"souvenirs", "stations"} & set(blocks):
                assert set(names[blocks[block][row] == 1]) == set(getattr(player, block))
        if view.tunnel:
            assert members(blocks["tunnel"]) == [view.tunnel.lane]
            assert counts(view, blocks["tunnel_paid"]) == view.tunnel.paid
        seen |= {name for name, block in blocks.items() if block.any()}
    assert seen == set(blocks)


def test_the_card_games_array_is_its_observation():
    for game in stages("card_game", 4):
        blocks, view, others = check_shared_blocks(game, 3)
        assert (counts(view, blocks["stack"]), blocks["round"]) == (view.stack, view.round)
        assert blocks["ticket_points"].tolist() == [player.ticket_points for player in others]
        yards = blocks["railyards"] + blocks["railyard_wilds"]
        for row, player in zip(yards, others, strict=True):
            assert counts(view, row) == {c: sum(n.values()) for c, n in player.railyard.items()}


@pytest.mark.parametrize("edition", ["san_francisco", "europe"])
def test_what_a_seat_cannot_see_on_a_board_leaves_its_array(edition):
    chance, changed = np.random.default_rng(0), 0
    for game in stages(edition, 3):
        if seat := game.seat:
            twin = with_secrets_reshuffled(game._position, chance)
            assert (twin.encode(seat) == game.encode(seat)).all()
            assert (twin.action_mask() == game.action_mask()).all()
            changed += (twin.encode(seat % 3 + 1) != game.encode(seat % 3 + 1)).any()
    assert changed > 5


def test_what_a_seat_cannot_see_in_the_card_game_leaves_its_array():
    for game in stages("card_game", 3):
        twin = game._position.copy()
        twin.state.decks.as_bytes()[:] = 1
        for rival in (twin.state.private[1], twin.state.private[2]):
            held = rival.tickets.bit_count()
            rival.as_bytes()[:] = 1
            rival.tickets = (1 << held) - 1
        assert (twin.encode(1) == game.encode(1)).all()


@pytest.mark.parametrize(
    ("edition", "digest"),
    [("san_francisco", "55bcdd5f0603"), ("europe", "d91e17cc1e9b"), ("card_game", "aab737f0ca63")],
)
def test_version_one_of_the_layout_never_changes(edition, digest):
    arrays = [game.encode(1).astype("<i2") for game in stages(edition, 2)]
    assert sfsim.Game(edition).layout.version == 1
    assert hashlib.sha256(np.array(arrays)).hexdigest()[:12] == digest


def test_a_python_bot_may_take_arrays(tmp_path):
    bot = tmp_path / "arrays.py"
    source = "class Bot:\n    takes_arrays = True\n    def choose(self, observation, mask):\n"
    bot.write_text(source + "        return mask.nonzero()[0][observation.size % mask.sum()]\n")
    assert sfsim.simulate(2, bots=[str(bot), "random"], seed=1).games == 2
    bot.write_text(source + "        return mask.argmin()\n")
    with pytest.raises(sfsim.InputError, match="not legal"):
        sfsim.simulate(1, bots=[str(bot), "random"], seed=1)
