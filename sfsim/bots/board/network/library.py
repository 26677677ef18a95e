"""The networks at hand: those that are shipped, and those learnt on this machine."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import platformdirs

from sfsim.bots.board.network.coverage import lane_names
from sfsim.bots.board.network.file import Network, read_network, read_network_bytes
from sfsim.editions.model import Edition
from sfsim.errors import InputError

SHIPPED = Path(__file__).parent / "data"
_SAME_BOARD = 0.5  # the share of lanes that an edited board has in common with its original


@dataclass(frozen=True)
class Entry:
    path: Path
    content: bytes
    network: Network = field(compare=False)

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == SHIPPED

    def is_trusted(self, players: int) -> bool:
        """Whether it beat `expert` with this many players, or else wherever it was tested."""
        results = self.network.test_results
        counts = [players] if players in results else list(results)
        return self.is_shipped or (bool(counts) and all(results[n] > 1 / n for n in counts))


def user_folder() -> Path:
    return Path(os.environ.get("SFSIM_DATA_DIR") or platformdirs.user_data_dir("sfsim"), "networks")


def entries() -> list[Entry]:
    """The shipped ones first. A damaged file is passed over, so its rules are learnt again."""
    found = []
    for folder in (SHIPPED, user_folder()):
        for path in sorted(folder.glob("*.npz")):
            with suppress(InputError, OSError):
                found.append(open_entry(path))
    return found


def open_entry(path: Path) -> Entry:
    status = path.stat()
    return _open(path, status.st_mtime_ns, status.st_size)


@lru_cache(64)
def _open(path: Path, *_: int) -> Entry:
    content = read_network_bytes(path)
    return Entry(path, content, read_network(content, str(path)))


def covering(edition: Edition, players: int) -> list[Entry]:
    """Those that were trained on this: the shipped, the trusted, and the most trained first."""
    found = [e for e in entries() if not e.network.coverage.differences(edition, players)]
    return sorted(
        found, key=lambda e: (not e.is_shipped, not e.is_trusted(players), -e.network.games)
    )


def nearest(edition: Edition, players: int) -> Entry:
    """The best one to play as it is."""

    def distance(entry: Entry) -> tuple[float, ...]:
        board, size = _board_distance(entry.network, edition)
        differences = len(entry.network.coverage.differences(edition, players))
        unknown = 0 if board else _unknown_lanes(entry.network, edition)
        return board, size, unknown, differences, not entry.is_shipped, -entry.network.games

    return min(_trusted(players), key=distance)


def starting_point(edition: Edition, players: int) -> Entry:
    """The best one to learn from. A shipped one if that will do, since everyone has the same."""
    gaps = {e: len(e.network.coverage.differences(edition, players)) for e in _trusted(players)}

    def distance(entry: Entry) -> tuple[float, ...]:
        is_other_board, size = _board_distance(entry.network, edition)
        return is_other_board, not entry.is_shipped, size, gaps[entry], -entry.network.games

    return min((entry for entry in gaps if gaps[entry] or entry.is_shipped), key=distance)


def knows_board(network: Network, edition: Edition) -> bool:
    """Whether it was trained on this board, or on one that differs by a few edits."""
    lanes = len(edition.lanes)
    return lanes - _unknown_lanes(network, edition) > _SAME_BOARD * lanes


def _unknown_lanes(network: Network, edition: Edition) -> int:
    known = {row.member for row in network.rows}
    return sum(name not in known for name in lane_names(edition))


def _board_distance(network: Network, edition: Edition) -> tuple[bool, int]:
    if knows_board(network, edition):
        return False, 0
    cars = edition.family.key("cars").for_players
    return True, abs(cars(network.coverage.rules["cars"], 2) - cars(edition.rules["cars"], 2))


def _trusted(players: int) -> list[Entry]:
    found = [entry for entry in entries() if entry.is_trusted(players)]
    if not any(entry.is_shipped for entry in found):
        raise InputError(f"master's networks are missing from {SHIPPED}. Install sfsim again.")
    return found
