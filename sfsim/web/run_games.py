"""The games of the run that the command line named. The page picks among them by number."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sfsim.runs.replay import stored_game
from sfsim.runs.stored import StoredRun
from sfsim.web.boards import JOB
from sfsim.web.match import Match
from sfsim.web.opponents import Roster


class RunGames:
    def __init__(self, folder: Path, bots: Sequence[str]) -> None:
        self._run, self._name = StoredRun(folder), folder.resolve().name
        self._run.given_edition.require_map(JOB)
        self._python_bots = [bot for bot in bots if bot.lower().endswith(".py")]

    def summary(self) -> dict[str, Any]:
        return {"name": self._name, "games": self._run.manifest.games}

    def match(self, number: int, roster: Roster) -> Match:
        match = Match.of(stored_game(self._run, number, self._python_bots), roster)
        match.title += f", game {number} of {self._name}"
        return match
