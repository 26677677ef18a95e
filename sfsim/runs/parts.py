"""Games as a tally sees them, whether they have just been played or are read from disk.

A *tally* turns a `Part` into sums: anything that has `+`, or dicts, lists and tuples of such.
A tally of several runs takes a part of each, all of the same deals, with None for a run that
lacks them.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial, wraps
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.games.interface import Column, Engine, Rows
from sfsim.runs.lineup import Lineup
from sfsim.runs.plan import Plan

T = TypeVar("T")
Values = NDArray[Any]
Tally = Callable[..., Any]

MOST_GAMES_AT_ONCE = 100_000  # in the parts of all the runs that one tally sees


class Lazy(Mapping[str, T]):
    """Tables or columns by name. Each is loaded when first asked for."""

    def __init__(self, kind: str, names: Collection[str], load: Callable[[str], T]) -> None:
        self._kind, self._names, self._load = kind, names, load
        self._loaded: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._names:
            raise InputError(
                f"These games have no {name} {self._kind}, which this statistic needs. Play them "
                "again with this sfsim, and with all --tables."
            )
        if name not in self._loaded:
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@dataclass(frozen=True)
class Part:
    """Consecutive whole deals of a run. `tables["claims"]["lane"]` is a numpy array.

    Columns are as stored, except that `game` counts from the part's first and null is `MISSING`.
    """

    edition: Edition
    lineup: Lineup
    games: range
    tables: Mapping[str, Mapping[str, Values]]
    worked_out: dict[Any, Any] = field(default_factory=dict)  # see `shared`


def shared(function: Callable[..., T]) -> Callable[..., T]:
    """Work a function of a part out once, however many tallies call it. Never change its result."""

    @wraps(function)
    def remembering(part: Part, *arguments: Any) -> T:
        key = function, arguments
        if key not in part.worked_out:
            part.worked_out[key] = function(part, *arguments)
        found: T = part.worked_out[key]
        return found

    return remembering


def tally_parts(tally: Tally, *parts: Part | None) -> Any:
    """What is `shared` may refer to its part, and so hold its rows until a garbage collection."""
    sums = tally(*parts)
    for part in filter(None, parts):
        part.worked_out.clear()
    return sums


def add_tallies(first: Any, second: Any) -> Any:
    """None is nothing, and so is a key that one of two dicts lacks."""
    if first is None or second is None:
        return second if first is None else first
    if isinstance(first, dict):
        return {key: add_tallies(first.get(key), second.get(key)) for key in first | second}
    if isinstance(first, list | tuple):
        return [add_tallies(*pair) for pair in zip(first, second, strict=True)]
    return first + second


@dataclass
class Total:
    """What a tally has come to so far."""

    tally: Tally
    sums: Any = None
    games: int = 0

    def add(self, sums: Any, games: int) -> None:
        self.sums, self.games = add_tallies(self.sums, sums), self.games + games


def cut(span: range, edges: Iterable[int]) -> Iterator[range]:
    """The span in pieces, with a new one at each edge that lies inside it."""
    inside = {edge for edge in edges if edge in span}
    return (range(*ends) for ends in pairwise(sorted({span.start, *inside, span.stop})))


def games_of(deals: range, lineup: Lineup) -> range:
    return range(deals.start * lineup.games_per_deal, deals.stop * lineup.games_per_deal)


def deals_of(games: range, lineup: Lineup) -> range:
    return range(games.start // lineup.games_per_deal, games.stop // lineup.games_per_deal)


def played_part(engine: Engine, plan: Plan, games: range, rows: Rows) -> Part:
    """A kernel's rows, with only the tables that the plan would store."""
    tables = {}
    for table in plan.stored_tables(engine):
        columns = {
            c.name: (c, row) for c, row in zip(engine.all_tables[table], rows[table], strict=True)
        }
        tables[table] = Lazy("column", columns, partial(_as_stored, columns, plan.lineup))
    return Part(engine.edition, plan.lineup, games, Lazy("table", tables, tables.__getitem__))


def _as_stored(columns: Mapping[str, tuple[Column, Values]], lineup: Lineup, name: str) -> Values:
    column, values = columns[name]
    if column.kind == "flag":
        return values != 0
    if column.kind == "share":
        return (values != 0) / np.maximum(values, 1)
    if column.kind in ("label", "bot"):
        return np.array(column.labels or [bot.name for bot in lineup.bots]).take(values)
    return values
