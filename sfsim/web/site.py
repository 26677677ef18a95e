"""All that one server holds."""

from dataclasses import dataclass, field
from functools import cached_property

from flask import current_app

from sfsim.web.advice import ADVISER
from sfsim.web.boards import Board, Boards
from sfsim.web.guard import Tokens
from sfsim.web.lesson import Lesson
from sfsim.web.opponents import Roster
from sfsim.web.run_games import RunGames
from sfsim.web.shelf import Shelf

EXTENSION = "sfsim"


@dataclass
class Site:
    """`board`, `players` and `seed` are what the command line put into the form for a new game."""

    boards: Boards
    roster: Roster
    shelf: Shelf
    board: Board | None = None
    players: int | None = None
    seed: int | None = None
    run: RunGames | None = None
    adviser: str = ADVISER
    tokens: Tokens = field(default_factory=Tokens)

    @cached_property
    def lesson(self) -> Lesson:
        return Lesson(self.shelf.forget)


def site() -> Site:
    """That of the request being served."""
    found: Site = current_app.extensions[EXTENSION]
    return found
