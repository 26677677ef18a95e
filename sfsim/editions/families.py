"""The kinds of game, by the name that `family` has in edition.toml."""

from sfsim.editions import board_checks
from sfsim.editions.board_keys import BOARD_KEYS
from sfsim.editions.model import Family

BOARD = Family(
    name="board",
    base_edition="san_francisco",
    has_map=True,
    keys=BOARD_KEYS,
    find_problems=board_checks.find_problems,
    find_deal_problems=board_checks.find_deal_problems,
)

FAMILIES = {family.name: family for family in (BOARD,)}
