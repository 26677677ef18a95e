"""What has happened in a game, a turn to an entry, without what a rival alone saw."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any, cast

from sfsim.games.board.actions import BoardAction
from sfsim.games.history import Step
from sfsim.text.wording import counted, listed


def game_log(
    history: Sequence[Step], known_seats: Sequence[int | None], places: dict[str, int]
) -> list[dict[str, Any]]:
    set_up = [[step] for step in history if not step.turn]
    turns = [list(steps) for turn, steps in groupby(history, lambda step: step.turn) if turn]
    return [_entry(steps, steps[0].seat in known_seats, places) for steps in set_up + turns]


def _entry(steps: list[Step], is_known: bool, places: dict[str, int]) -> dict[str, Any]:
    last = cast(BoardAction, steps[-1].action)
    taken, blind = (
        [step.line["card"] for step in steps if step.line and step.action.kind == kind]
        for kind in ("draw_row", "draw_deck")
    )
    if taken or blind:
        drawn = _cards(blind) if is_known else counted(len(blind), "card")
        parts = [f"takes {_cards(taken)}"] * bool(taken) + [f"draws {drawn} blind"] * bool(blind)
    else:
        told = [step for step in steps if step.line] or steps
        parts = [step.words if is_known else step.public_words for step in told]
    return {
        "turn": steps[0].turn,
        "seat": steps[0].seat,
        "kind": steps[-1].line and steps[-1].line["action"],  # none while it awaits a choice
        "text": ", and ".join(parts),
        "cards": taken + (blind if is_known else [None] * len(blind)),
        "lane": last.lane,
        "place": places.get(last.location or ""),
    }


def _cards(cards: list[str]) -> str:
    return listed(
        card if count == 1 else f"{count} {card}" for card, count in Counter(cards).items()
    )
