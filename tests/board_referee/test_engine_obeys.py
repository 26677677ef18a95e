import pytest

from sfsim.bots.catalogue import built_in_bots
from sfsim.editions.folder import load_edition
from sfsim.editions.variants import built_in_variants, resolve_edition
from tests.board_referee.playing import play_and_referee, run_with_bounds_checks
from tests.boards import BOARD_EDITIONS

BOTS = built_in_bots(load_edition())
FAST_BOTS = [name for name in BOTS if not name.startswith("search")]


@pytest.mark.parametrize("bot", FAST_BOTS)
@pytest.mark.parametrize("name", BOARD_EDITIONS)
def test_every_bot_on_every_board_at_every_player_count(name, bot):
    edition = load_edition(name)
    for players in edition.rules["players"]:
        play_and_referee(edition, [bot] * players, games=2, seed=players)


@pytest.mark.parametrize("variant", built_in_variants())
@pytest.mark.parametrize("name", BOARD_EDITIONS)
def test_every_shipped_variant(name, variant):
    edition = resolve_edition(name, variant)
    for players in edition.rules["players"]:
        play_and_referee(edition, [FAST_BOTS[-seat % len(FAST_BOTS)] for seat in range(players)])


@pytest.mark.parametrize("bot", sorted({*BOTS} - {*FAST_BOTS}))
def test_a_searching_bot(bot):
    play_and_referee(load_edition(), [f"{bot}:rollouts=8", "planner"], games=2)


def test_any_accepted_rules_and_the_largest_board_with_bounds_checks():
    run_with_bounds_checks("tests.board_referee.any_rules")
