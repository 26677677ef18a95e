"""From a kernel's rows to a shard's Parquet file, built in memory.

Arrays are made from buffers, since `pyarrow.array` would import pandas.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sfsim.games.columns import MISSING, Column
from sfsim.runs.parts import Values

_GROUP_ROWS = 1 << 16  # fewer rows wait for more, as each row group has a fixed cost


class TableEncoder:
    """One table of one shard."""

    def __init__(self, columns: Sequence[Column], bot_names: Sequence[str]) -> None:
        self._columns, self._bot_names = columns, bot_names
        self._file, self._waiting = pa.BufferOutputStream(), list[pa.RecordBatch]()
        empty = np.empty(0, np.int32)
        self._schema = pa.schema(
            pa.field(column.name, self._array(column, empty, 0).type, column.kind == "optional")
            for column in columns
        )
        self._writer = pq.ParquetWriter(
            self._file,
            self._schema,
            compression="zstd",
            data_page_version="1.0",  # which every reader knows
            use_dictionary=[name for name in self._schema.names if name != "game"],
            write_statistics=["game"],
            store_schema=False,  # so that labels are read as plain text
        )

    def add(self, rows: Values, first_game: int) -> None:
        pairs = zip(self._columns, rows, strict=True)
        arrays = [self._array(column, values, first_game) for column, values in pairs]
        self._waiting.append(pa.RecordBatch.from_arrays(arrays, schema=self._schema))
        if sum(map(len, self._waiting)) >= _GROUP_ROWS:
            self._write_row_group()

    def finish(self) -> bytes:
        self._write_row_group()
        self._writer.close()
        return bytes(self._file.getvalue())

    def _write_row_group(self) -> None:
        if sum(map(len, self._waiting)):
            self._writer.write_table(pa.Table.from_batches(self._waiting).combine_chunks())
        self._waiting = []

    def _array(self, column: Column, values: Values, first_game: int) -> pa.Array:
        if column.name == "game":
            return _numbers(values.astype(np.int64) + first_game)
        if column.kind == "flag":
            return pa.Array.from_buffers(pa.bool_(), len(values), [None, _bits(values != 0)])
        if column.kind == "share":
            return _numbers((values != 0) / np.maximum(values, 1))
        if column.kind in ("label", "bot"):
            labels = _texts(column.labels or self._bot_names)
            return pa.DictionaryArray.from_arrays(_numbers(values), labels)
        return _numbers(values, _bits(values != MISSING) if column.kind == "optional" else None)


def _numbers(values: Values, valid: pa.Buffer | None = None) -> pa.Array:
    data = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [valid, data])


def _bits(flags: Values) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _texts(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(texts), *map(pa.py_buffer, (ends, b"".join(encoded))))
