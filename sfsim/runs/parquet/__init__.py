"""Writing a kernel's rows as Parquet.

pyarrow and polars hash or re-scan every value, which at their quickest takes a quarter as long as
playing the game. Our columns are small whole numbers, so a value less its column's least is
already an index into a dictionary, and need only be packed. The files use version 1 pages, which
every reader knows. The format is specified at https://parquet.apache.org/docs/file-format/.
"""


def payload_bytes(file: bytes) -> int:
    """The size of a Parquet file without its footer: the part that grows with the games."""
    return len(file) - int.from_bytes(file[-8:-4], "little")
