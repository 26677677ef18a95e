"""Reading the columns that no heading explains, by what their cells could be.

A column gets a role only if it could have no other, and no other column could have that one.
The rest are left as doubts, for the user to settle.
"""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import combinations

from sfsim.tables import cells
from sfsim.tables.colours import is_grey, looks_like_colour
from sfsim.tables.header import Column, Layout
from sfsim.tables.kinds import ENDS, ROUTES, Kind, matches
from sfsim.tables.pairs import JOINERS, PLAIN_JOINER, coherence, halves, name_key, part_cells

_LONGEST_LANE, _MOST_POINTS = 30, 60  # larger numbers are coordinates or distances
_MOST_COLOURS = 13  # with grey


def part_joint_column(column: Column, known: Set[str]) -> dict[str, tuple[str, str]]:
    """The two places in each cell. Empty unless that is what the column holds."""
    if column.mostly(lambda cell: halves(cell, PLAIN_JOINER)):
        return part_cells(column.filled, PLAIN_JOINER, known)
    joiners = [j for j in JOINERS if sum(bool(j.search(c)) for c in column.filled) > 1]
    ways = [part_cells(column.filled, joiner, known) for joiner in joiners]
    best = max(ways, key=lambda way: coherence([*way.values()], known), default={})
    return best if coherence([*best.values()], known) > len(best) / 3 else {}


class ColumnReader:
    def __init__(self, layout: Layout, columns: Sequence[Column], kind: Kind, known: Set[str]):
        self.layout, self.columns, self.kind, self.known = layout, columns, kind, known

    def read(self) -> None:
        if self.kind.has_ends:
            self._read_ends()
        else:
            self._take("name", [c for c in self._free() if c.is_full and not c.numbers])
            if "id" in self.layout.columns:  # as in a graph whose nodes have no labels
                self.layout.columns.setdefault("name", self.layout.columns["id"])
        if not self._has_places():
            return
        if self.kind == ROUTES:
            self._read_lane()
        elif self.kind.has_ends:
            self._take_number("points", _MOST_POINTS)
            self._take("type", [c for c in self._free() if any(map(cells.says_long, c.filled))])
        elif not self.layout.header:
            self._read_position()

    def doubt_the_rest(self) -> None:
        """A column is skipped only if its cells suit no role."""
        for column in self._unexplained() if self._has_places() else ():
            if meanings := self._meanings(column):
                self.layout.doubts.setdefault(column.at, []).extend(meanings)

    def _read_lane(self) -> None:
        colours = [c for c in self._free() if c.mostly(looks_like_colour) and not _is_flags(c)]
        for role in ("colour",) if self.layout.header else ("colour", "colour_2", "colour_3"):
            self._take(role, colours)
        self._take("type", [column for column in self._free() if _is_types(column)])
        self._take_number("length", _LONGEST_LANE)
        marks = [column for column in self._unexplained() if self._meanings(column)]
        if len(marks) == 1 and self._is_ferries(marks[0]):
            self._take("ferries", marks)

    def _read_position(self) -> None:
        self._take("id", [column for column in self._free() if column.is_id and column.at == 0])
        numbers = [column for column in self._free() if column.numbers]
        roles = ["x", "y"] * (len(numbers) > 1) + ["district"] * self.kind.wants_districts
        if len(numbers) == len(roles) < 3:
            for role, column in zip(roles, numbers, strict=True):
                self._take(role, [column])
        elif roles:
            self.layout.doubts |= {column.at: [*roles] for column in numbers}

    def _take_number(self, role: str, most: int) -> None:
        """The length or the points, which every row has."""
        if role in self.layout.columns:
            return
        numbers = [c for c in self._unexplained() if c.numbers and c.is_full]
        rivals = [c for c in numbers if _is_within(c, 1, most) and 0 not in c.numbers] or numbers
        if len(rivals) == 1:
            self._take(role, rivals)
        else:
            self.layout.doubts |= {column.at: [role] for column in rivals}

    def _meanings(self, column: Column) -> list[str]:
        """The open roles that its cells suit, but for the one that every row needs."""
        flags, values = {*map(cells.flag, column.cells)}, {*column.numbers}
        meanings = [*self.kind.marks] if None not in flags else []
        is_unnamed = not (self.layout.header and column.heading)
        is_words = None in flags and not values and column.mostly(_has_letter)
        if self.kind.has_ends and is_unnamed and is_words and len({*column.cells}) > 1:
            meanings += self.kind.marks
        if self.kind == ROUTES:
            is_small = bool(values) and _is_within(column, -1, _LONGEST_LANE)
            is_few = column.is_full and None in flags and len({*column.filled}) <= _MOST_COLOURS
            meanings += ["ferries"] * (is_small and (is_unnamed or False in flags))
            meanings += ["lanes"] * ({1} < values <= {1, 2, 3})
            if (is_small or is_words) and is_few and len({*column.filled}) > 1:
                meanings.append("colour")
            if is_words and column.mostly(looks_like_colour):
                meanings.append("colour_2")
        return [role for role in dict.fromkeys(meanings) if role not in self.layout.columns]

    def _is_ferries(self, column: Column) -> bool:
        """Whether numbers that stand only on grey lanes, as ferries do, could be nothing else.

        They mark no doubles if those have a row a lane, and no tunnels if the rules have none.
        """
        if "colour" not in self.layout.columns or not column.numbers or self.kind.plays_tunnels:
            return False
        colours = self.columns[self.layout.columns["colour"]].cells
        links, marked = self._links(), _marked(column)
        rows = Counter(links)
        return (
            all(is_grey(colours[at]) and rows[links[at]] == 1 for at in marked)
            and not all(map(is_grey, colours))
            and max(rows.values()) > 1
            and "ferries" in self._meanings(column)
        )

    def _unexplained(self) -> list[Column]:
        """The free columns, but for ids, and those that add nothing whatever they mean."""
        free = [column for column in self._free() if not column.is_id and _marked(column)]
        numbers = [column for column in free if column.numbers][:12]
        ids = {c for pair in combinations(numbers, 2) if self._follow_ends(*pair) for c in pair}
        return [column for column in free if column not in ids]

    def _read_ends(self) -> None:
        texts = [column for column in self._free() if column.is_full and not column.numbers]
        plain = [column for column in texts if not _is_keywords(column)]
        # Places may be called B and G, like colours.
        names = {*self.known, *(name_key(cell) for column in plain for cell in column.filled)}
        words = [c for c in texts if c in plain or c.mostly(lambda n: name_key(n) in names)]
        headed = [self.layout.columns[end] for end in ENDS if end in self.layout.columns]
        if len(headed) == 2 or (headed and words):
            for end in ENDS:
                self._take(end, words)
            return
        words = [self.columns[at] for at in headed] or words[:8]
        words = words or [column for column in self._free() if column.is_id][-2:]
        # The two ends share names; other columns of words do not.
        both = max(combinations(words, 2), key=self._coherence, default=())
        ends, most = both, self._coherence(both) if both else -1
        for column in words if most < len(self.columns[0].cells) else ():
            pairs = part_joint_column(column, self.known)
            if pairs and (merit := coherence([*pairs.values()], self.known)) >= most:
                ends, most, self.layout.pairs = (column, column), merit + 1, pairs
        for end, column in zip(ENDS, ends, strict=False):
            self._take(end, [column])

    def _follow_ends(self, first: Column, second: Column) -> bool:
        """Whether two columns give each place the same number wherever it stands, as ids do."""
        if not self.kind.has_ends:
            return False
        rows = zip(self._ends(), zip(first.cells, second.cells, strict=True), strict=True)
        given = [
            (name_key(name), value)
            for ends, values in rows
            for name, value in zip(ends, values, strict=True)
            if cells.is_number(value)
        ]
        ids = dict(given)
        is_one_each = len({*given}) == len(ids) < 2 * len({*ids.values()})
        return is_one_each and len(given) - len(ids) >= 2 and len(first.filled) > 2

    def _ends(self) -> list[tuple[str, str]]:
        start, end = (self.columns[self.layout.columns[end]].cells for end in ENDS)
        pairs = zip(start, end, strict=True)
        return [self.layout.pairs.get(pair[0], pair) for pair in pairs]

    def _has_places(self) -> bool:
        return {*self.kind.place_roles} <= {*self.layout.columns}

    def _links(self) -> list[frozenset[str]]:
        return [frozenset(map(name_key, pair)) for pair in self._ends()]

    def _coherence(self, ends: Sequence[Column]) -> int:
        return coherence([*zip(ends[0].cells, ends[1].cells, strict=True)], self.known)

    def _free(self) -> list[Column]:
        free = (c for c in self.columns if c.filled and c.at not in self.layout.columns.values())
        return [column for column in free if not self.kind.is_foreign(column.heading)]

    def _take(self, role: str, columns: Sequence[Column]) -> None:
        """Give the role, if it is open, to the first column that may have it."""
        shared = self.layout.columns.get("from") if role == "to" and self.layout.pairs else None
        free = [c.at for c in columns if c.at == shared or c.at not in self.layout.columns.values()]
        if free and role not in self.layout.columns:
            self.layout.columns[role] = free[0]
            self.layout.guessed.append(role)


def _marked(column: Column) -> list[int]:
    """The rows in which it says anything but no."""
    return [at for at, cell in enumerate(column.cells) if cells.flag(cell) is not False]


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _is_within(column: Column, low: int, high: int) -> bool:
    inside = sum(value.is_integer() and low <= value <= high for value in column.numbers)
    return inside > len(column.numbers) * 0.7


def _is_flags(column: Column) -> bool:
    said = [cell for cell in column.filled if cell.lower() not in cells.NOTHING]
    flags = sum(cells.flag(cell) is not None and not cells.is_number(cell) for cell in said)
    return flags > len(said) * 0.8 and (len(said) < len(column.cells) or {*said} != {"x"})


def _is_types(column: Column) -> bool:
    is_headed = matches("type|kind|typ|art|special", column.heading)
    return is_headed or column.mostly(cells.is_type) or any(map(cells.says_tunnel, column.filled))


def _is_keywords(column: Column) -> bool:
    """Whether a column of words holds colours, flags or kinds of lane, and so no places."""
    return column.mostly(looks_like_colour) or column.mostly(cells.is_type) or _is_flags(column)
