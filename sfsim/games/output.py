"""The matrices that kernels write a batch's rows into."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from sfsim.compiled.blocks import put_column
from sfsim.compiled.decorators import inline_kernel
from sfsim.compiled.records import Array
from sfsim.games.interface import Rows, Tables

_STAGGER = 16  # keeps the columns of one row out of each other's cache sets


class Output(NamedTuple):
    """A matrix for each table, and how many rows each was given. Rows past its end are lost."""

    matrices: tuple[Array, ...]
    used: Array


@inline_kernel
def add_row(output: Output, table: int, row: tuple[int, ...]) -> None:
    matrix, place = output.matrices[table], output.used[table]
    output.used[table] = place + 1
    if place < matrix.shape[1]:
        put_column(matrix, place, row)


def new_output(tables: Tables, room: Mapping[str, int]) -> Output:
    """Pages that are never written cost no memory."""
    shapes = [(len(columns), room.get(name, 0) + _STAGGER) for name, columns in tables.items()]
    return Output(
        tuple(np.empty(shape, np.int32) for shape in shapes), np.zeros(len(tables), np.int64)
    )


def collect_rows(
    tables: Tables, room: dict[str, int], games: int, play: Callable[[Output], None]
) -> Rows:
    """Play into `room` rows a game of its tables. If that is too few, raise it and play again."""
    while True:
        output = new_output(tables, {name: rows * games for name, rows in room.items()})
        play(output)
        filled = zip(tables, output.matrices, output.used.tolist(), strict=True)
        wanted = {name: (matrix, used) for name, matrix, used in filled if name in room}
        if all(used <= matrix.shape[1] for matrix, used in wanted.values()):
            return {name: matrix[:, :used] for name, (matrix, used) in wanted.items()}
        room |= {name: max(room[name], 2 * used // games + 1) for name, (_, used) in wanted.items()}
