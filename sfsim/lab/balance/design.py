"""The runs of a balance study, and their sizes.

Sizes depend on the edition and never on the clock, so a seed gives the same page on any machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sfsim.bots.catalogue import DEFAULT_BOT, BotSource, built_in_bots, load_bot
from sfsim.editions.model import Edition
from sfsim.games.seeds import LARGEST_SEED
from sfsim.lab.balance.study import CONTROLS, PLACEMENT, STATIONS
from sfsim.lab.tournament import plan_tournament
from sfsim.runs.plan import Plan, make_plan

# Games of the main run, on a board of San Francisco's size. The other runs are shares of that.
EFFORTS = {"quick": 80_000, "standard": 800_000, "thorough": 4_000_000}
_OTHER_COUNTS = 0.75
_WITNESSES = 0.4
_MATCHES = 0.05
_SEARCH = 0.0015
_NETWORK_GAMES = 0.2  # of those that other bots play

_WITNESS_BOTS = ("planner", DEFAULT_BOT)
_SEARCH_BOT, _SEARCH_BUDGET = "search", "rollouts=32"


@dataclass(frozen=True)
class Design:
    edition: Edition
    effort: str
    games: int
    bot: BotSource
    seed: int

    def plans(self) -> dict[str, Plan]:
        """By the name of each run's folder. The main run comes first."""
        usual = self.edition.default_players
        counts = sorted(set(self.edition.rules["players"]), key=lambda count: count != usual)
        plans: dict[str, Plan] = {}
        for players in counts:
            games = self.games if players == usual else self._share(_OTHER_COUNTS)
            plans |= self._experiment(f"{players}p", self.bot, players, games, self.seed, CONTROLS)
        if self.edition.for_players(usual).rules.get(STATIONS):
            bare, games = self.edition.with_rules({STATIONS: 0}), self._share(_WITNESSES)
            plans[f"{usual}p-no_stations"] = make_plan(
                bare, [self.bot], games, players=usual, seed=self.seed, tables=()
            )
        fresh_seed = (self.seed + 1) % (LARGEST_SEED + 1)
        for bot, games in self._witnesses():
            name = f"again-{bot.partition(':')[0]}"
            plans |= self._experiment(name, bot, usual, games, fresh_seed, CONTROLS[:1])
        for plan in plan_tournament(self.edition, None, self._share(_MATCHES), None, self.seed):
            plans[f"match-{'-'.join(plan.lineup.names)}"] = plan
        return plans

    def _share(self, share: float) -> int:
        return max(1, round(self.games * share))

    def _witnesses(self) -> Iterator[tuple[str, int]]:
        for bot in _WITNESS_BOTS:
            yield bot, self._share(_WITNESSES)
        if self.effort == "thorough" and _SEARCH_BOT in built_in_bots(self.edition):
            # A longer game has more decisions to search, as well as longer rollouts.
            games = self._share(_SEARCH / _cost(self.edition) ** 0.5)
            yield f"{_SEARCH_BOT}:{_SEARCH_BUDGET}", games

    def _experiment(
        self,
        name: str,
        bot: BotSource,
        players: int,
        games: int,
        seed: int,
        controls: tuple[str, ...],
    ) -> dict[str, Plan]:
        """A run as the rules stand, then its controls. Each stores only what the report reads."""
        is_usual = players == self.edition.default_players
        played = self.edition.for_players(players)
        placed = ("placements",) if played.spare_stacks else ()
        setups: dict[str, tuple[Edition, tuple[str, ...] | None]]
        setups = {name: (self.edition, None if is_usual else placed)}
        for rule in controls if placed else ():
            if rule != played.rules[PLACEMENT]:
                tables = ("placements", "tickets") if is_usual and rule == "random" else ()
                setups[f"{name}-{rule}"] = self.edition.with_rules({PLACEMENT: rule}), tables
        return {
            folder: make_plan(edition, [bot], games, players=players, seed=seed, tables=tables)
            for folder, (edition, tables) in setups.items()
        }


def games_for(edition: Edition, effort: str, bot: BotSource = DEFAULT_BOT) -> int:
    """The games of the main run: fewer where a game takes longer."""
    is_network = load_bot(bot, edition, edition.default_players).plays_a_network
    games = EFFORTS[effort] * (_NETWORK_GAMES if is_network else 1)
    return int(float(f"{games / _cost(edition):.2g}"))


def _cost(edition: Edition) -> float:
    """Roughly how much longer a game takes than one of San Francisco."""
    cars = edition.for_players(edition.default_players).rules.get("cars", 20)
    places = len(edition.locations) if edition.lanes else 0
    return float(max(1, cars / 20) ** 2 * max(1, places / 36))
