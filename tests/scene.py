"""A position that a test steps through by describing actions."""

from collections import Counter

from scipy.stats import chisquare

from sfsim.bots.catalogue import load_bot
from sfsim.games.registry import open_engine
from tests.board_referee.playing import stored_rows


def cards(words):
    """A count of cards from words such as "red red wild"."""
    return Counter(words.split())


class Scene:
    def __init__(self, edition, players, seed=0, deal=0):
        self.edition, self.players = edition, players
        self.engine = open_engine(edition, players)
        self.position = self.engine.start(seed, deal)

    @property
    def seat(self):
        return self.position.seat

    @property
    def state(self):
        return self.position.snapshot()

    @property
    def result(self):
        return self.position.result

    def view(self, seat=None):
        return self.position.observe(seat or self.seat)

    def legal(self, kind, **fields):
        """The legal actions of a kind that have these fields."""
        wanted = {"kind": kind, **fields}.items()
        return [
            action for action in self.position.legal_actions() if wanted <= vars(action).items()
        ]

    def kinds(self):
        return {action.kind for action in self.position.legal_actions()}

    def play(self, kind, **fields):
        """Apply the first such action, and return its replay line."""
        actions = self.legal(kind, **fields)
        assert actions, f"{kind} {fields} is not among {self.position.legal_actions()}"
        return self.position.apply(actions[0])

    def bot(self, name):
        return load_bot(name, self.edition, self.players)

    def table(self, name):
        """The finished game's rows of a table."""
        return stored_rows(self.engine, self.position.rows([0] * self.players), 0)[name]

    def assert_random_chances(self, chances, draws=3000):
        """`chances` holds the probability of each action that `random` may pick here."""
        bot = self.bot("random")
        picked = Counter(self.position.choose(bot) for _ in range(draws))
        assert picked.keys() == chances.keys()
        expected = [draws * chance for chance in chances.values()]
        assert chisquare([picked[action] for action in chances], expected).pvalue > 1e-4


def evenly(chance, actions):
    return dict.fromkeys(actions, chance / len(actions))
