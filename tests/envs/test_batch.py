import numpy as np
import pytest

import sfsim
from sfsim.envs import Batch


def pick(masks, chance):
    return np.array([chance.choice(np.flatnonzero(mask)) for mask in masks])


@pytest.mark.parametrize(
    ("edition", "rules", "opponents"),
    [
        ("san_francisco", {"cars": 9}, None),
        ("san_francisco", {"cars": 9}, ["expert", "planner"]),
        ("europe", {"cars": 9}, None),
        ("card_game", {}, None),
        ("card_game", {}, ["planner", "random"]),
    ],
)
def test_a_batch_plays_the_games_that_game_does(edition, rules, opponents):
    batch, chance = (
        Batch(2, edition, 3, rules=rules, seed=4, opponents=opponents),
        np.random.default_rng(0),
    )

    def until_the_learner(game, learner):
        while opponents and game.seat not in (None, learner):
            game.apply(game.suggest(opponents[(game.seat - learner) % 3 - 1]))
        return game

    def deal(row):
        game = sfsim.Game(edition, 3, 4, game=int(batch.deals[row]), rules=rules)
        return until_the_learner(game, seats[row])

    observations, masks, seats = batch.reset()
    games, learners = [deal(0), deal(1)], set()
    while batch.deals.min() < 4:
        for row, game in enumerate(games):
            assert seats[row] == game.seat
            assert (observations[row] == game.encode(game.seat)).all()
            assert (masks[row] == game.action_mask()).all()
        actions, movers = pick(masks, chance), seats
        learners.add(seats[0])
        observations, masks, seats, rewards, done = batch.step(actions)
        for row, game in enumerate(games):
            game.apply(game.action(actions[row]))
            result = until_the_learner(game, movers[row]).result
            assert done[row] == (result is not None)
            assert rewards[row].tolist() == pytest.approx(result.win_shares if result else [0] * 3)
            games[row] = deal(row) if result else game
    assert len(learners) >= 2


def test_the_learner_may_keep_its_seat():
    batch = Batch(8, opponents="planner", seat=3, seed=1)
    assert batch.reset()[2].tolist() == batch.reset()[2].tolist() == [3] * 8


def test_reset_deals_new_games_unless_it_is_given_a_seed():
    batch = Batch(3, seed=1)
    first, second, again = batch.reset()[0], batch.reset()[0], batch.reset(seed=1)[0]
    assert (first == again).all() and (first != second).any()


@pytest.mark.parametrize("wrong", [-1, 0, 10**6, 2**63 + 5])
def test_one_illegal_action_plays_none(wrong):
    batch, twin = Batch(3, seed=1), Batch(3, seed=1)
    masks, _ = batch.reset()[1], twin.reset()
    actions = masks.argmax(axis=1)
    masks[:] = True  # a caller's changes must not fool the check
    with pytest.raises(sfsim.InputError, match="not legal in game 2"):
        batch.step(np.array([*actions[:2].tolist(), wrong], np.uint64 if wrong > 0 else int))
    assert (batch.step(actions)[0] == twin.step(actions)[0]).all()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Batch(0), "games must be"),
        (lambda: Batch(10**7), "to 65536"),
        (lambda: Batch(2).step([0, 0]), "Call reset"),
        (lambda: Batch(2, seat=1), "among opponents"),
        (lambda: Batch(2, opponents="search"), "cannot be an opponent"),
        (lambda: Batch(2, opponents=["planner", "expert"]), "3 other seats"),
        (lambda: Batch(2, players=9), "not 9"),
    ],
)
def test_bad_input_is_refused(attempt, message):
    with pytest.raises(sfsim.InputError, match=message):
        attempt()


@pytest.mark.parametrize("actions", [[1], [1.0, 2.0], [[1], [2]], "12"])
def test_actions_are_a_whole_number_for_each_game(actions):
    batch = Batch(2)
    batch.reset()
    with pytest.raises(sfsim.InputError, match="2 whole numbers"):
        batch.step(actions)
