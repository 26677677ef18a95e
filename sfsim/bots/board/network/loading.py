"""Giving a bot of the network policy its network."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sfsim.bots.board.network import POLICY, library
from sfsim.bots.board.network.coverage import Coverage
from sfsim.bots.board.network.file import read_network, read_network_bytes
from sfsim.bots.spec import Bot
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.text.wording import some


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
    bot = Bot(path.stem, POLICY.name, POLICY.default_weights, file_name=path.name, network=content)
    return replace(bot, is_named_network=True)


def unlearnt_caution(bot: Bot, edition: Edition, players: int) -> str:
    """Empty if the bot's network learnt these rules."""
    assert bot.network is not None
    gaps = _coverage_of(bot.network).differences(edition, players)
    return (
        f"{bot.file_name} did not learn these rules ({some(gaps)}), and plays them as it is, which "
        "can mislead. Name master, which learns them first."
    ) * bool(gaps)


@lru_cache(8)
def _coverage_of(content: bytes) -> Coverage:
    return read_network(content, "The network").coverage
