"""A change of rules in a few sentences, for a summary. The sheet has room for all of it."""

import re
from collections.abc import Sequence

from sfsim.editions.explaining.changes import explain
from sfsim.editions.model import Edition

_MOST_EDITS = 3
_USUALLY = re.compile(r" \(usually [^()]*\)|, in place of the usual handicap")


def in_brief(usual: Edition, changed: Edition, counts: Sequence[int]) -> list[str]:
    """At these player counts. Nothing for another board, which no sentences could describe."""
    if usual.location_names != changed.location_names:
        return []
    found = explain(usual, changed)
    own = {players: found.by_players.get(players, ()) for players in counts}
    shared = [text for text in own[counts[0]] if all(text in each for each in own.values())]
    sentences = [*found.always, *shared]
    sentences += [
        f"With {players} players: {' '.join(rest)}"
        for players, each in own.items()
        if (rest := [text for text in each if text not in shared])
    ]
    tickets = [ticket.describe() for ticket in found.tickets]
    for edits, noun in ((found.board, "parts of the board"), (tickets, "tickets")):
        sentences += edits if len(edits) <= _MOST_EDITS else [f"{len(edits)} {noun} are changed."]
    return sentences


def as_a_name(sentences: Sequence[str]) -> str:
    """Such as `Everyone starts with 18 cars`. None but the first may begin with a place's name."""
    first, *others = [_USUALLY.sub("", text).removesuffix(".") for text in sentences] or [""]
    return ", and ".join([first, *(text[0].lower() + text[1:] for text in others)])
