"""JSON and GraphML as books: each list of records is a sheet, and each record a row."""

import io
import json
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from sfsim.errors import InputError
from sfsim.tables.frames import cell_text
from sfsim.tables.grid import RawLines
from sfsim.tables.kinds import LOCATIONS, ROUTES, matches
from sfsim.tables.limits import MAX_TABLE_COLUMNS, MAX_TABLE_ROWS
from sfsim.tables.workbook import Book

Record = dict[str, Any]

_DEEPEST = 8  # of the levels that are looked into


class Document(Book):
    part = "list"

    def __init__(self, path: Path, lists: dict[str, list[Any]]) -> None:
        super().__init__(path, list(lists))
        self._lists = lists

    def _cells(self, sheet: str) -> RawLines:
        """The header is line 0, so that a line's number is its entry's."""
        entries = list(enumerate(islice(self._lists[sheet], MAX_TABLE_ROWS + 1), 1))
        if all(isinstance(entry, list) for _, entry in entries):
            yield from ((number, [*map(_text, entry)]) for number, entry in entries)
            return
        rows = [
            (number, row)
            for number, entry in entries
            for row in _rows(entry if isinstance(entry, dict) else {"name": entry})
        ]
        keys = [*dict.fromkeys(key for _, row in rows for key in row)][: MAX_TABLE_COLUMNS + 1]
        yield 0, keys
        yield from ((number, [_text(row.get(key)) for key in keys]) for number, row in rows)


def read_json(text: str, path: Path) -> Document:
    def without_repeats(pairs: Sequence[tuple[str, Any]]) -> Record:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise ValueError(f"an object has the key '{key:.40}' twice")
        return dict(pairs)

    try:
        content = json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}. Correct it.") from None
    return Document(path, dict(_lists(content, ())))


def read_graphml(data: bytes, path: Path) -> Document:
    import networkx as nx

    try:
        with warnings.catch_warnings(action="ignore"):  # about keys without a type, and ports
            graph = nx.read_graphml(io.BytesIO(data), force_multigraph=True)
    except Exception as error:  # networkx passes on whatever its parser or a conversion raises
        raise InputError(f"{path} is not valid GraphML: {error!s:.200}. Export it again.") from None
    node, edge = (graph.graph.get(f"{item}_default", {}) for item in ("node", "edge"))
    nodes = [{"id": name, **node, **given} for name, given in graph.nodes(data=True)]
    edges = [{"from": a, "to": b, **edge, **given} for a, b, given in graph.edges(data=True)]
    return Document(path, {"nodes": nodes, "edges": edges})


def _lists(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, list[Any]]]:
    """Each list, named by the keys that lead to it. Locations may be keyed by name or by id."""
    name = " ".join(keys) or "top"
    if isinstance(value, list):
        yield name, value
    elif not isinstance(value, dict) or len(keys) > _DEEPEST:
        return
    elif keys and matches(LOCATIONS.sheet_names, keys[-1]):
        yield name, [_keyed_location(key, item) for key, item in value.items()]
    else:
        for key, item in value.items():
            yield from _lists(item, (*keys, key))


def _keyed_location(key: str, value: Any) -> Record:
    if isinstance(value, dict):
        return {"id": key, **value}
    if isinstance(value, list):
        return {"id": key, "position": value}
    return {"id": key, "name": value} if isinstance(value, str) else {"name": key, "id": value}


def _rows(record: Record) -> list[Record]:
    """One, unless the record lists lanes of its own, as a double or a location may."""
    for key, lanes in record.items():
        is_records = isinstance(lanes, list) and all(isinstance(lane, dict) for lane in lanes)
        if is_records and matches(ROUTES.sheet_names, key):
            shared = {other: value for other, value in record.items() if other != key}
            return [dict(_flattened(shared | lane)) for lane in lanes]
    return [dict(_flattened(record))]


def _flattened(record: Record) -> Iterator[tuple[str, Any]]:
    """`{"from": {"name": "Alder"}, "colours": ["red"]}` has `from name` and `colours 1`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{key} {inner}", item) for inner, item in value.items())
        elif isinstance(value, list) and len(value) <= 3 and not any(map(_is_nested, value)):
            parts = "xyz" if matches("pos|position|coords?|coordinates", key) else "123"
            yield from ((f"{key} {part}", item) for part, item in zip(parts, value, strict=False))
        else:
            yield key, value


def _text(value: Any) -> str:
    is_deep = isinstance(value, dict) or (isinstance(value, list) and any(map(_is_nested, value)))
    return "…" if is_deep else cell_text(value)


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict | list)
