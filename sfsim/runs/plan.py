"""What a run is to play. Game g of a plan is the same on any thread or machine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sfsim.bots.catalogue import teach_bot
from sfsim.editions.keys import check_whole
from sfsim.editions.model import Edition
from sfsim.games.interface import Engine
from sfsim.games.seeds import choose_seed
from sfsim.runs.compute import Compute
from sfsim.runs.lineup import BotSource, Lineup, Seating, make_lineup
from sfsim.text.names import pick_key
from sfsim.text.wording import counted

MAX_GAMES = 10**12
ALWAYS_STORED = ("games", "players")
_ALL = "all"


@dataclass(frozen=True)
class Plan:
    edition: Edition
    lineup: Lineup
    seed: int
    games: int  # a whole number of deals
    tables: tuple[str, ...] | None = None  # beside those always stored; None is all but the draws

    @property
    def players(self) -> int:
        return self.lineup.players

    def stored_tables(self, engine: Engine) -> tuple[str, ...]:
        if self.tables is None:
            return tuple(engine.tables)
        names = list(engine.all_tables)
        wanted = {pick_key(name, [*names, _ALL], "table") for name in self.tables}
        return tuple(n for n in names if n in (*wanted, *ALWAYS_STORED) or _ALL in wanted)

    def taught(self, compute: Compute) -> "Plan":
        """With each bot that learns given the network for these rules."""
        bots = (teach_bot(bot, self.edition, self.players, compute) for bot in self.lineup.bots)
        return replace(self, lineup=replace(self.lineup, bots=tuple(bots)))

    def describe(self) -> str:
        return describe_games(self.games, self.edition, self.lineup, self.seed)


def make_plan(
    edition: Edition,
    bots: BotSource | Sequence[BotSource],
    games: int,
    *,
    players: int | None = None,
    seed: int | None = None,
    seating: Seating = "rotated",
    tables: Sequence[str] | None = None,
) -> Plan:
    """Check a run's input. A paired run's games are rounded up to a whole number of deals."""
    lineup = make_lineup(edition, bots, players, seating)
    games = check_games(games, lineup)
    return Plan(edition, lineup, choose_seed(seed), games, None if tables is None else (*tables,))


def check_games(games: int, lineup: Lineup) -> int:
    return whole_deals(check_whole("games", games, 1, MAX_GAMES), lineup)


def whole_deals(games: int, lineup: Lineup) -> int:
    return games + -games % lineup.games_per_deal


def describe_games(games: int, edition: Edition, lineup: Lineup, seed: int) -> str:
    return f"{counted(games, 'game')} of {edition.name}, {lineup.describe()}, seed {seed}"
