"""The kinds of bad input that the page treats in a way of their own."""

from sfsim.errors import InputError


class MissingError(InputError):
    """No such game or board."""


class StaleError(InputError):
    """The request was made for an earlier state of the game."""

    def __init__(self) -> None:
        super().__init__("This game has moved on in another tab. Here it is as it now stands.")
