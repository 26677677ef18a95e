"""A pandas or polars data frame, as the cells that a CSV file of it would have."""

from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class DataFrame(Protocol):
    """Of pandas or polars. Neither is imported here."""

    @property
    def columns(self) -> Any: ...


def frame_cells(frame: Any) -> tuple[tuple[str, ...], ...]:
    """The header, then the rows. Columns that are only numbered have no header."""
    if hasattr(type(frame), "itertuples"):
        has_names = any(frame.index.names) or frame.index.dtype.kind == "O"
        frame = frame.reset_index(allow_duplicates=True) if has_names else frame
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    else:
        frame = frame.lazy().collect()
        rows = frame.iter_rows()
    names = [*frame.columns]
    is_numbered = all(name in (at, f"column_{at}") for at, name in enumerate(names))
    return tuple(tuple(map(cell_text, row)) for row in [*[names] * (not is_numbered), *rows])


def cell_text(cell: Any) -> str:
    if isinstance(cell, Iterable) and not isinstance(cell, str | bytes):
        return "/".join(map(cell_text, cell))  # the colours of a double route
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, float) and cell.is_integer():  # pandas makes floats of a column with gaps
        return str(int(cell))
    return str(cell)
