"""From a kernel's rows to Parquet.

Arrays are made from buffers: that copies nothing, and `pyarrow.array` would import pandas.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sfsim.editions.limits import MAX_PLAYERS
from sfsim.games.interface import MISSING, Column

_ROW_GROUP_BYTES = 1 << 20  # small, so that the next batch can reuse the memory of this one
_SHARES = np.array([0.0, *(1 / winners for winners in range(1, MAX_PLAYERS + 1))])
_NAMES = pa.dictionary(pa.int32(), pa.string())
_TYPES = {
    "whole": pa.int32(),
    "optional": pa.int32(),
    "flag": pa.bool_(),
    "label": _NAMES,
    "bot": _NAMES,
    "share": pa.float64(),
}


class TableEncoder:
    """Builds one table's Parquet file in memory, a batch at a time."""

    def __init__(self, columns: Sequence[Column], bot_names: Sequence[str]) -> None:
        self._columns = columns[1:]
        self._names = {
            column.name: _strings(bot_names if column.kind == "bot" else column.labels)
            for column in columns
            if _TYPES[column.kind] == _NAMES
        }
        self._schema = pa.schema(
            [pa.field("game", pa.int64(), nullable=False)]
            + [pa.field(c.name, _TYPES[c.kind], c.kind == "optional") for c in self._columns]
        )
        self._file = pa.BufferOutputStream()
        self._writer = _open_writer(self._file, columns, self._schema)
        self._waiting: list[pa.RecordBatch] = []
        self._waiting_bytes = 0

    def add(self, rows: NDArray[np.int32], first_game: int) -> None:
        arrays = [_wrap(pa.int64(), np.add(rows[0], first_game, dtype=np.int64))]
        arrays += [self._convert(c, row) for c, row in zip(self._columns, rows[1:], strict=True)]
        self._waiting.append(pa.RecordBatch.from_arrays(arrays, schema=self._schema))
        self._waiting_bytes += rows.nbytes
        if self._waiting_bytes >= _ROW_GROUP_BYTES:
            self._write_row_group()

    def finish(self) -> bytes:
        self._write_row_group()
        self._writer.close()
        return bytes(self._file.getvalue().to_pybytes())

    def _write_row_group(self) -> None:
        if self._waiting_bytes:
            self._writer.write_table(pa.Table.from_batches(self._waiting))
        self._waiting, self._waiting_bytes = [], 0

    def _convert(self, column: Column, values: NDArray[np.int32]) -> pa.Array:
        if column.kind == "flag":
            return pa.Array.from_buffers(pa.bool_(), len(values), [None, _bits(values != 0)])
        if column.kind == "share":
            return _wrap(pa.float64(), _SHARES.take(values))
        if column.kind == "optional":
            return _wrap(pa.int32(), values, _bits(values != MISSING))
        if column.name in self._names:
            indices = _wrap(pa.int32(), values)
            return pa.DictionaryArray.from_arrays(indices, self._names[column.name])
        return _wrap(pa.int32(), values)


def payload_bytes(file: bytes) -> int:
    """The size of a Parquet file without its footer: the part that grows with the games."""
    return len(file) - int.from_bytes(file[-8:-4], "little")


def _open_writer(
    file: pa.NativeFile, columns: Sequence[Column], schema: pa.Schema
) -> pq.ParquetWriter:
    # Delta encoding needs no hashing, so it is quicker than dictionaries and nearly as small.
    numbers = [column.name for column in columns if column.kind in ("whole", "optional")]
    # Packed numbers hardly compress, so only the columns with long runs are worth the time.
    repetitive = [c.name for c in columns if c.name == "game" or c.name not in numbers]
    return pq.ParquetWriter(
        file,
        schema,
        use_dictionary=[c.name for c in columns if c.kind in ("label", "bot", "share")],
        column_encoding=dict.fromkeys(numbers, "DELTA_BINARY_PACKED"),
        compression={c.name: "zstd" if c.name in repetitive else "none" for c in columns},
        compression_level=dict.fromkeys(repetitive, 1),
        max_rows_per_page=1 << 18,
        write_statistics=["game"],
        write_batch_size=1 << 14,
        store_schema=False,  # names are read back as plain strings
    )


def _wrap(kind: pa.DataType, values: NDArray, valid: pa.Buffer | None = None) -> pa.Array:
    data = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(kind, len(values), [valid, data])


def _bits(flags: NDArray[np.bool_]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _strings(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers)
