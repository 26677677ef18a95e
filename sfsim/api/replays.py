"""The lines of a replay, one at a time or as a frame."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import polars as pl

from sfsim.arguments import checked
from sfsim.runs.replay import Line, Replay

# The fields that count cards. A line leaves out the cards that there are none of.
_COUNTS = {"hands", "discard", "stacks", "paid", "extra", "advanced", "played", "cards"}


@checked
class ReplayLines:
    """From `Run.replay`: an iterator of dicts, which `polars.DataFrame` also takes."""

    def __init__(self, replay: Replay, colours: Sequence[str]) -> None:
        self._replay, self._lines = replay, replay.lines()
        self._none_of_each = dict.fromkeys([*colours, "wild"], 0)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Line:
        return next(self._lines)

    def close(self) -> None:
        self._lines.close()

    def sentences(self) -> Iterator[str]:
        """The games in words, as `sfsim replay` prints them."""
        return self._replay.sentences()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Left to itself, polars would take the columns and the cards from the first rows only."""
        lines = [self._filled(line) for line in self._lines]
        frame = pl.DataFrame(lines, infer_schema_length=None)
        return frame.__arrow_c_stream__(requested_schema)

    def _filled(self, value: Any, field: str = "") -> Any:
        if isinstance(value, list):
            return [self._filled(item, field) for item in value]
        if not isinstance(value, dict):
            return value
        if field in _COUNTS:
            return self._none_of_each | value
        if field == "railyards":
            colours = [*self._none_of_each][:-1]
            return {colour: self._none_of_each | value.get(colour, {}) for colour in colours}
        if field == "cities":
            return [{"city": city, "points": points} for city, points in value.items()]
        return {name: self._filled(item, name) for name, item in value.items()}
