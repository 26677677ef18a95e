"""Writing trained bots as the TOML files that `catalogue` reads."""

from collections.abc import Mapping
from pathlib import Path

import tomli_w

from sfsim.bots.spec import Bot
from sfsim.storage import write_file


def save_bot(path: Path, by_players: Mapping[int, Bot], description: str, command: str) -> None:
    """Every weight is written, so the file plays the same whatever the defaults become."""
    fields = {
        "description": description,
        "policy": next(iter(by_players.values())).policy,
        "training": command,
        "players": {str(players): dict(bot.weights) for players, bot in by_players.items()},
    }
    write_file(path, tomli_w.dumps(fields))
