"""Finding an edition's engine. Each is imported, and so compiled, only when asked for."""

from importlib import import_module

from sfsim.editions.model import Edition
from sfsim.games.interface import Engine


def open_engine(edition: Edition, players: int) -> Engine:
    """Raises InputError if the edition cannot be played by this many."""
    edition.check(players)  # before numba loads, so that a refusal is quick
    engine: Engine = import_module(f"sfsim.games.{edition.family.name}.engine").ENGINE(
        edition, players
    )
    return engine
