"""The two kinds of error that users are meant to read."""


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy; the command exits 2."""


class PlayError(RuntimeError):
    """A failure after the input was accepted, such as a full disk; the command exits 1."""


class OtherGamesError(InputError):
    """What was to be resumed holds other games than those asked for."""
