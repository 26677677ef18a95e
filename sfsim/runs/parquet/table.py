"""One table's file, built in memory a batch at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sfsim.compiled.records import Array
from sfsim.games.columns import Column
from sfsim.runs.parquet.chunk import Chunk, schema_of
from sfsim.runs.parquet.thrift import I64, encode
from sfsim.version import __version__

_MAGIC = b"PAR1"
_PAGE_GAMES = 1000  # shorter batches wait for more, as each page has a fixed cost


class TableEncoder:
    def __init__(self, columns: Sequence[Column], bot_names: Sequence[str]) -> None:
        self._columns = [
            replace(c, labels=(*bot_names,)) if c.kind == "bot" else c for c in columns
        ]
        self._file, self._row_groups = bytearray(_MAGIC), list[dict[int, Any]]()
        self._chunks: list[Chunk] = []
        self._least: list[int] = []
        self._waiting: list[tuple[Array, int]] = []

    def add(self, rows: Array, first_game: int) -> None:
        if rows.shape[1]:
            self._waiting.append((rows, first_game))
            if first_game + rows[0, -1].item() - self._waiting[0][1] >= _PAGE_GAMES:
                self._write_pages()

    def finish(self) -> bytes:
        self._write_pages()
        self._write_row_group()
        footer = encode(
            {
                1: 1,
                2: [{4: b"schema", 5: len(self._columns)}, *map(schema_of, self._columns)],
                3: I64(sum(group[3] for group in self._row_groups)),
                4: self._row_groups,
                6: f"sfsim version {__version__}".encode(),
                7: [{1: {}}] * len(self._columns),  # each column sorts as its type does
            }
        )
        return b"".join([self._file, footer, len(footer).to_bytes(4, "little"), _MAGIC])

    def _write_pages(self) -> None:
        if not self._waiting:
            return
        rows, first_game = self._joined()
        lows, highs = rows.min(axis=1).tolist(), rows.max(axis=1).tolist()
        if not self._chunks or not all(map(Chunk.takes, self._chunks, lows)):
            self._write_row_group()
            self._least = list(map(min, self._least or lows, lows))
            self._chunks = list(map(Chunk, self._columns, self._least))
        for chunk, values, low, high in zip(self._chunks, rows, lows, highs, strict=True):
            chunk.add_page(values, low, high, first_game)

    def _joined(self) -> tuple[Array, int]:
        waiting, self._waiting = self._waiting, []
        if len(waiting) == 1:
            return waiting[0]
        joined, first_game = np.concatenate([rows for rows, _ in waiting], axis=1), waiting[0][1]
        joined[0] = np.concatenate([rows[0] + (first - first_game) for rows, first in waiting])
        return joined, first_game

    def _write_row_group(self) -> None:
        start, described = len(self._file), []
        for chunk in self._chunks:
            content, description = chunk.finish(len(self._file))
            self._file += content
            described.append(description)
        if described:
            size, rows = I64(len(self._file) - start), I64(self._chunks[0].rows)
            self._row_groups.append({1: described, 2: size, 3: rows})
