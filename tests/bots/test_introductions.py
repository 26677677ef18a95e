import pytest

from sfsim.bots.catalogue import built_in_bots, load_bot
from sfsim.bots.introductions import in_a_few_words, introduce
from sfsim.editions.folder import load_edition


@pytest.mark.parametrize("edition", ["san_francisco", "card_game"])
def test_every_built_in_bot_has_words_of_its_own(edition):
    names = built_in_bots(load_edition(edition))
    assert len({in_a_few_words(name) for name in [*names, "mine"]}) == len(names) + 1


def test_a_users_bot_does_not_pass_for_a_built_in_one(tmp_path):
    edition, file = load_edition("san_francisco"), tmp_path / "expert.toml"
    file.write_text('like = "planner"')
    assert [
        introduce(load_bot(bot, edition, 2)) for bot in ("expert", file, "search:rollouts=5")
    ] == [
        "expert, a good bot with fixed habits",
        "expert, a custom bot",
        "search:rollouts=5, the search bot with changed settings",
    ]
