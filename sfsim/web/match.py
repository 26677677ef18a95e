"""A game with people and bots in its seats, and its file."""

import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any, get_args

from sfsim.errors import InputError
from sfsim.games.game import Game
from sfsim.games.review import Verdict
from sfsim.games.saved import json_text
from sfsim.web.boards import JOB, title_of
from sfsim.web.opponents import Chooser, Roster

_PAGE = "page"


@dataclass(frozen=True)
class Summary:
    """What the page adds to a saved game. The list of games shows it, and so replays nothing."""

    title: str
    humans: list[int]
    undos: int
    names: list[str]
    turn: int
    scores: list[int]  # none until the end
    winners: list[int]

    @classmethod
    def read(cls, content: bytes) -> "Summary | None":
        try:
            page = json.loads(content)[_PAGE]
            return cls(**{each.name: _as(each.type, page[each.name]) for each in fields(cls)})
        except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
            return None


def _as(kind: Any, value: Any) -> Any:
    return [get_args(kind)[0](item) for item in value] if get_args(kind) else kind(value)


@dataclass
class Match:
    game: Game
    title: str
    humans: list[int]
    undos: int = 0
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # by decision, as far as reviewed
    _choosers: dict[int, Chooser] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, roster: Roster) -> "Match":
        """A game from elsewhere. People play on in the seats that are not named after a bot."""
        game.edition.require_map(JOB)
        strangers = [seat for seat, name in enumerate(game.names, 1) if name not in roster]
        return cls(game, title_of(game.edition), [] if game.seat is None else strangers)

    @classmethod
    def read(cls, content: bytes, roster: Roster) -> "Match":
        match = cls.of(Game.from_json(content), roster)
        if page := Summary.read(content):
            match.title, match.undos = page.title, page.undos
            match.humans = [n for n in range(1, match.game.players + 1) if n in page.humans]
        return match

    def content(self) -> bytes:
        game, result = self.game, self.game.result
        scores, shares = (result.scores, result.win_shares) if result else ([], [])
        winners = [seat for seat, share in enumerate(shares, 1) if share]
        page = Summary(self.title, self.humans, self.undos, game.names, game.turn, scores, winners)
        return json_text({**game.to_dict(), _PAGE: asdict(page)}).encode()

    @property
    def revision(self) -> str:
        """Changes with every move and undo, and tells nothing of the cards."""
        return f"{len(self.game.history)}.{self.undos}"

    @property
    def is_open(self) -> bool:
        """Whether there is nobody to keep a secret from."""
        return self.game.seat is None or not self.humans

    def viewer(self, asked: int | None) -> int | None:
        """Whose cards are shown. Several people share the screen, so there each has to ask."""
        if asked is not None and asked not in (self.humans or range(1, self.game.players + 1)):
            raise InputError(f"Seat {asked} is not played by a person, so its cards stay hidden.")
        if not self.humans:
            return self.game.seat or 1
        return asked or (self.humans[0] if len(self.humans) == 1 or self.is_open else None)

    def play(self, index: int) -> None:
        actions = self.game.legal_actions()
        if self.game.seat not in self.humans or not 0 <= index < len(actions):
            raise InputError("That move is not open to you now. Reload the page.")
        self.game.apply(actions[index])

    def play_bots_turn(self, roster: Roster) -> None:
        game, seat, turn = self.game, self.game.seat, self.game.turn
        if seat is None or seat in self.humans:
            raise InputError("No bot is to move. Reload the page.")
        if seat not in self._choosers:
            self._choosers[seat] = roster.chooser(game.names[seat - 1], game)
        while (game.seat, game.turn) == (seat, turn):
            game.apply(self._choosers[seat](game))

    @property
    def last_own_decision(self) -> int | None:
        own = [at for at, step in enumerate(self.game.history) if step.seat in self.humans]
        return own[-1] if own else None

    def undo(self) -> None:
        """Take back the last decision of a person, and what the bots did after it."""
        if (decision := self.last_own_decision) is None:
            raise InputError("There is nothing to take back yet.")
        self.game, self._choosers = self.game.at(decision), {}
        self.verdicts = {at: self.verdicts[at] for at in range(decision) if at in self.verdicts}
        self.undos += 1
