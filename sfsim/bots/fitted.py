"""What `expert` was fitted to, and the line that says so wherever it judges anything else."""

import shlex
from collections.abc import Iterable

from sfsim.bots.board.network.coverage import board_digest
from sfsim.bots.catalogue import DEFAULT_BOT
from sfsim.bots.spec import Bot
from sfsim.editions.folder import load_edition
from sfsim.editions.model import Edition

_FITTED = ("san_francisco", "usa", "london", "new_york")  # as `make bots` trains it
_BOARD, _RULES = "this board", "these rules"
_DROPPED_FLAGS, _DROPPED_OPTIONS = ("--resume", "--overwrite"), ("--bots", "--games")
_ENDINGS = {"--out": ".toml", "--sheet": ".html"}


def expert_caution(
    editions: Iterable[Edition], bots: Iterable[Bot], command: str = "", asked: str = "master"
) -> list[str]:
    """One line, or none. `command` is the one that gave the verdict, and in Python is empty."""
    if not any(bot.name == DEFAULT_BOT and bot.file_name is None for bot in bots):
        return []
    unfitted = [_unfitted_part(edition) for edition in editions if edition.family.has_map]
    if not any(unfitted):
        return []
    part = _BOARD if _BOARD in unfitted else _RULES
    remedy = _with_bots(command, asked) if command else f'bots="{asked}"'
    return [
        f"{DEFAULT_BOT} was not fitted to {part} and does not adapt, so its verdict may "
        f"mislead. Ask master, which learns: {remedy}"
    ]


def _unfitted_part(edition: Edition) -> str:
    digest = board_digest(edition)
    for printed in map(load_edition, _FITTED):
        if board_digest(printed) == digest:
            is_same = {**edition.rules, "players": printed.rules["players"]} == printed.rules
            return "" if is_same else _RULES
    return _BOARD


def _with_bots(command: str, bots: str) -> str:
    """What it would write goes beside the first command's, and it takes its own number of games."""
    words, kept = iter(shlex.split(command)), []
    for word in words:
        if word in _DROPPED_OPTIONS:
            seats = next(words).count(",") + 1
            if word == "--bots" and seats > 1 and "," not in bots and "--players" not in command:
                kept += ["--players", str(seats)]
        elif word in _ENDINGS:
            stem, ending, _ = next(words).rstrip("/").partition(_ENDINGS[word])
            kept += [word, f"{stem}-master{ending}"]
        elif word not in _DROPPED_FLAGS:
            kept.append(word)
    return shlex.join([*kept, "--bots", bots])
