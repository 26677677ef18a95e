"""From a shard's Parquet file to numpy columns, a few games at a time.

Arrays are made from buffers, since pyarrow's `to_numpy` would import pandas.
"""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sfsim.games.columns import MISSING
from sfsim.runs.parts import Lazy, Values

_FEWEST_ROWS, _MOST_ROWS = 1 << 10, 1 << 16  # decoded at once


class TableDecoder:
    """One table of one shard. Its games must be asked for in rising order."""

    def __init__(self, file: bytes, games: range) -> None:
        source = pa.BufferReader(file)
        metadata = pq.read_metadata(source)
        columns = map(metadata.schema.column, range(metadata.num_columns))
        texts = [column.name for column in columns if column.physical_type == "BYTE_ARRAY"]
        self._file = pq.ParquetFile(
            source, metadata=metadata, read_dictionary=texts, pre_buffer=False
        )
        self._schema, self._games = self._file.schema_arrow, games
        self._first_rows = self._find_first_rows()
        self._cursors: dict[str, _Cursor] = {}

    def columns(self, games: range) -> Lazy[Values]:
        first = games.start - self._games.start
        edges = self._first_rows[first : first + len(games) + 1]
        return Lazy("column", self._schema.names, partial(self._column, edges))

    def _column(self, edges: Values, name: str) -> Values:
        if name == "game":
            return np.repeat(np.arange(len(edges) - 1, dtype=np.int32), np.diff(edges))
        start, stop = int(edges[0]), int(edges[-1])
        if start == stop:
            return _to_numpy(pa.nulls(1, self._schema.field(name).type))[:0]
        if name not in self._cursors:
            self._cursors[name] = _Cursor(self._file, name, stop - start)
        return self._cursors[name].take(start, stop)

    def _find_first_rows(self) -> Values:
        """Each game's first row, and then the row after the last."""
        counts = np.zeros(len(self._games) + 1, np.int64)
        for batch in self._file.iter_batches(_MOST_ROWS, columns=["game"], use_threads=False):
            if len(games := _to_numpy(batch.column(0))):
                edges = np.searchsorted(games, np.arange(games[0], games[-1] + 2))
                at = games[0] - self._games.start + 1
                counts[at : at + len(edges) - 1] += np.diff(edges)
        return counts.cumsum()


class _Cursor:
    """Reads one column forwards, however the file's row groups and pages are cut."""

    def __init__(self, file: pq.ParquetFile, name: str, usual_rows: int) -> None:
        size = min(max(usual_rows, _FEWEST_ROWS), _MOST_ROWS)
        self._batches = file.iter_batches(size, columns=[name], use_threads=False)
        self._held: Values = np.empty(0)
        self._first_held = 0

    def take(self, start: int, stop: int) -> Values:
        pieces = []
        while start < stop:
            if start >= self._first_held + len(self._held):
                self._first_held += len(self._held)
                self._held = _to_numpy(next(self._batches).column(0))
            else:
                pieces.append(self._held[start - self._first_held : stop - self._first_held])
                start += len(pieces[-1])
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)


def _to_numpy(array: pa.Array) -> Values:
    kind = array.type
    if pa.types.is_dictionary(kind):
        names = np.array([*array.dictionary.to_pylist(), ""])  # so that MISSING is no text
        return names.take(_to_numpy(array.indices))
    valid, data = array.buffers()
    if pa.types.is_boolean(kind):
        values = _flags(data, array)
    else:
        letter = "f" if pa.types.is_floating(kind) else "i"
        values = np.frombuffer(data, f"{letter}{kind.byte_width}")[array.offset :][: len(array)]
    if array.null_count:
        return np.where(_flags(valid, array), values, np.asarray(MISSING).astype(values.dtype))
    return values


def _flags(bits: pa.Buffer, array: pa.Array) -> Values:
    flags = np.unpackbits(np.frombuffer(bits, np.uint8), bitorder="little")
    return flags[array.offset :][: len(array)].view(np.bool_)
