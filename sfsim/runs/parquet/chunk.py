"""One column of one row group: its pages, its dictionary, and what the footer says of it."""

from typing import Any

import numpy as np

from sfsim.compiled.records import Array
from sfsim.editions.limits import MAX_PLAYERS
from sfsim.games.columns import MISSING, Column
from sfsim.runs.parquet.packing import as_bits, as_deltas, as_indices, as_levels
from sfsim.runs.parquet.thrift import I64, encode

# Parquet's own codes.
_BOOLEAN, _INT32, _INT64, _DOUBLE, _BYTE_ARRAY = 0, 1, 2, 5, 6
_PLAIN, _RLE, _DELTA, _DICTIONARY = 0, 3, 5, 8
_DATA_PAGE, _DICTIONARY_PAGE = 0, 2

_TYPES = {
    "whole": _INT32,
    "optional": _INT32,
    "flag": _BOOLEAN,
    "label": _BYTE_ARRAY,
    "bot": _BYTE_ARRAY,
    "share": _DOUBLE,
}
_SHARES = np.array([0.0, *(1 / winners for winners in range(1, MAX_PLAYERS + 1))], "<f8")


def schema_of(column: Column) -> dict[int, Any]:
    element = {1: _type_of(column), 3: int(column.kind == "optional"), 4: column.name.encode()}
    return element | {6: 0, 10: {1: {}}} if element[1] == _BYTE_ARRAY else element  # UTF-8 text


def _type_of(column: Column) -> int:
    return _INT64 if column.name == "game" else _TYPES[column.kind]


class Chunk:
    """It takes no whole number below `least`, which starts its dictionary."""

    def __init__(self, column: Column, least: int) -> None:
        self._column, self._type = column, _type_of(column)
        self._encoding = {_INT64: _DELTA, _BOOLEAN: _PLAIN}.get(self._type, _DICTIONARY)
        self._base = self._highest = least if column.kind == "whole" else 0
        self._pages: list[bytes] = []
        self._games: list[int] = []
        self.rows = 0

    def takes(self, low: int) -> bool:
        return self._type != _INT32 or self._column.kind == "optional" or low >= self._base

    def add_page(self, values: Array, low: int, high: int, first_game: int) -> None:
        if self._encoding == _DELTA:
            body = as_deltas(values, first_game)
            self._games += [low + first_game, high + first_game]
        elif self._encoding == _PLAIN:
            body = as_bits(values != 0)
        else:
            body = as_indices(values, self._base, low, high)
        if self._column.kind == "optional":
            body = as_levels(values != MISSING) + body
        header = {1: len(values), 2: self._encoding, 3: _RLE, 4: _RLE}
        self._pages += [encode({1: _DATA_PAGE, 2: len(body), 3: len(body), 5: header}), body]
        self._highest, self.rows = max(self._highest, high), self.rows + len(values)

    def finish(self, offset: int) -> tuple[bytes, dict[int, Any]]:
        """Its bytes, and its description if they go at this place in the file."""
        dictionary = self._dictionary_page() if self._encoding == _DICTIONARY else b""
        content = b"".join([dictionary, *self._pages])
        facts: dict[int, Any] = {
            1: self._type,
            2: sorted({_PLAIN, _RLE, self._encoding}),
            3: [self._column.name.encode()],
            4: 0,  # packed numbers would hardly compress
            5: I64(self.rows),
            6: I64(len(content)),
            7: I64(len(content)),
            9: I64(offset + len(dictionary)),
        }
        if dictionary:
            facts[11] = I64(offset)
        if self._games:  # lets a reader skip the row groups of other games
            first, last = (self._games[end].to_bytes(8, "little") for end in (0, -1))
            facts[12] = {3: I64(0), 5: last, 6: first}
        return content, {2: I64(0), 3: facts}

    def _dictionary_page(self) -> bytes:
        if self._type == _BYTE_ARRAY:
            names = [label.encode(errors="replace") for label in self._column.labels]
            count, body = len(names), b"".join(len(n).to_bytes(4, "little") + n for n in names)
        else:
            values = (
                _SHARES
                if self._type == _DOUBLE
                else np.arange(self._base, self._highest + 1, dtype="<i4")
            )
            count, body = len(values), values.tobytes()
        return (
            encode({1: _DICTIONARY_PAGE, 2: len(body), 3: len(body), 7: {1: count, 2: _PLAIN}})
            + body
        )
