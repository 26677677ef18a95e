"""Giving a bot of the network policy its network."""

from dataclasses import replace
from pathlib import Path

from sfsim.bots.board.network import POLICY, library
from sfsim.bots.board.network.file import read_network, read_network_bytes
from sfsim.bots.spec import Bot
from sfsim.editions.model import Edition
from sfsim.errors import InputError


def with_nearest_network(bot: Bot, edition: Edition, players: int) -> Bot:
    """It stands in until the bot is taught, which is left for when games are to be played."""
    content = library.nearest(edition, players).content
    return replace(bot, file_name="master.npz", source=None, network=content, learns=True)


def load_network_file(path: Path, edition: Edition) -> Bot:
    edition.require_map("a network")
    content = read_network_bytes(path)
    network = read_network(content, str(path))
    if not library.knows_board(network, edition):
        raise InputError(
            f"{path} is a network for {network.coverage.edition}, and this board, {edition.name}, "
            f"is another. Name master instead, or teach it the board: sfsim learn --like {path}"
        )
    return Bot(path.stem, POLICY.name, POLICY.default_weights, file_name=path.name, network=content)
