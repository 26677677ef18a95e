"""Hints and reviews. They come from the nearest network, so none waits for a lesson."""

import time
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from sfsim.api.reviews import stall_warnings as stalls_in_review
from sfsim.games.game import Game
from sfsim.games.review import Verdict, decisions_of, review_decision
from sfsim.lab.advise_position import stall_warnings

ADVISER = "grandmaster:learn=0"
_SPELL_SECONDS = 0.7


def ranked_moves(game: Game, adviser: str, tried: int | None = None) -> dict[str, Any]:
    """Best first. Most care goes to the legal action whose index is `tried`."""
    played = dict(enumerate(game.legal_actions())).get(-1 if tried is None else tried)
    moves = game.rank(adviser, played=played)
    return {"moves": [*map(asdict, moves)], "warnings": stall_warnings(game, moves[0], adviser)}


def review_further(
    game: Game, verdicts: dict[int, Verdict], seats: Collection[int], known: int, adviser: str
) -> dict[str, Any]:
    """These seats' verdicts after the first `known`, as many as a short spell of work gives.

    The page asks until it has all, so a review fills in as it goes and stops when the page leaves.
    """
    decisions = decisions_of(game, seats)
    found: list[dict[str, Any]] = []
    until = time.monotonic() + _SPELL_SECONDS
    for decision in decisions[known:]:
        if decision not in verdicts:
            if found and time.monotonic() > until:
                break
            verdicts[decision] = review_decision(game, decision, adviser)
        found.append(asdict(verdicts[decision]))
    warnings = stalls_in_review(game, [verdicts[at] for at in decisions if at in verdicts])
    return {"verdicts": found, "total": len(decisions), "warnings": warnings}
