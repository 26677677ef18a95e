import json

import pytest

from tests.pins import games

PINNED = json.loads(games.SIGNATURES.read_text())


@pytest.mark.parametrize("name", games.CASES)
def test_the_bots_play_their_pinned_games(name):
    assert games.signature(games.CASES[name]) == PINNED[name]


@pytest.mark.parametrize("edition", games.PLAYTHROUGHS)
def test_a_game_goes_move_for_move_as_written(edition):
    assert games.playthrough(edition) == games.playthrough_file(edition).read_text()
