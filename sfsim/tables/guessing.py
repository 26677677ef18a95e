"""Giving the roles that no heading gave to the columns whose cells suit them."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import combinations

from sfsim.tables import cells
from sfsim.tables.colours import looks_like_colour
from sfsim.tables.header import Column, Layout
from sfsim.tables.kinds import ENDS, ROUTES, Kind, matches
from sfsim.tables.pairs import JOINERS, PLAIN_JOINER, coherence, halves, name_key, part_cells

_LONGEST_LANE, _USUAL_LANE = 30, 9  # larger numbers are coordinates or distances


def part_joint_column(column: Column, known: Set[str]) -> dict[str, tuple[str, str]]:
    """The two places in each cell. Empty unless that is what the column holds."""
    if column.mostly(lambda cell: halves(cell, PLAIN_JOINER)):
        return part_cells(column.filled, PLAIN_JOINER, known)
    joiners = [j for j in JOINERS if sum(bool(j.search(c)) for c in column.filled) > 1]
    ways = [part_cells(column.filled, joiner, known) for joiner in joiners]
    best = max(ways, key=lambda way: coherence([*way.values()], known), default={})
    return best if coherence([*best.values()], known) > len(best) / 3 else {}


class Guesser:
    def __init__(self, layout: Layout, columns: Sequence[Column], kind: Kind, known: Set[str]):
        self.layout, self.columns, self.kind, self.known = layout, columns, kind, known

    def guess(self) -> None:
        if not self.kind.has_ends:
            self._guess_location()
            return
        self._guess_ends()
        if not {*ENDS} <= {*self.layout.columns}:
            return
        if self.kind is ROUTES:
            self._guess_lane()
        else:
            numbers = self._numbers()
            numbers.sort(key=lambda c: (not _is_within(c, 1, 60), c.may_count_rows))
            self._take_one("points", numbers)
            self._take("type", [c for c in self._free() if any(map(cells.says_long, c.filled))])

    def _numbers(self) -> list[Column]:
        """The free columns of numbers, but for those that only identify a row or a place."""
        numbers = [c for c in self._free() if c.numbers and not c.is_id]
        pairs = [pair for pair in combinations(numbers[:12], 2) if self._follow_ends(*pair)]
        ids = [column for pair in pairs for column in pair]
        return [column for column in numbers if column not in ids]

    def _guess_location(self) -> None:
        self._take("name", [c for c in self._free() if c.is_full and not c.numbers])
        if self.layout.header:
            return
        numbers = self._numbers()
        roles = ["x", "y"] * (len(numbers) > 1) + ["district"] * self.kind.wants_districts
        if len(numbers) > max(len(roles), 1):
            self.layout.doubt_between(numbers, " or ".join(roles))
            numbers.sort(key=lambda column: column.may_count_rows)
        for role, column in zip(roles, numbers, strict=False):
            self._take(role, [column])

    def _guess_ends(self) -> None:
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

    def _guess_lane(self) -> None:
        layout = self.layout
        colours = [c for c in self._free() if c.mostly(looks_like_colour) and not _is_flags(c)]
        if not layout.header and not colours:  # the maker's own
            colours = [c for c in self._free() if c.is_full and self._may_be_colours(c)][:1]
        for role in ("colour",) if layout.header else ("colour", "colour_2", "colour_3"):
            self._take(role, colours)
        self._take("type", [column for column in self._free() if _is_types(column)])
        numbers = self._numbers()
        # Every lane has a length, and most have no ferry.
        small = [column for column in numbers if _is_within(column, -1, _LONGEST_LANE)]
        lengths = [column for column in small if column.is_full and min(column.numbers) > 0]
        lengths.sort(
            key=lambda c: (len({*c.numbers}) == 1, max(c.numbers) > _USUAL_LANE, c.may_count_rows)
        )
        self._take_one("length", lengths or (numbers if layout.header else numbers[:1]))
        if not layout.header and "length" in layout.columns:
            self._guess_extras(small, has_large=len(small) < len(numbers))

    def _guess_extras(self, small: list[Column], has_large: bool) -> None:
        """Without a header, what is left may change the board, unless it is plainly idle."""
        taken = self.layout.columns
        left = [column for column in self._free() if column in small or _is_flags(column)]
        is_alone = len(left) == 1 and not has_large
        for column in left:
            if column.may_count_rows:
                self.layout.doubts.append(f"column {column} has no heading, and may count the rows")
            elif is_alone and self._may_be_ferries(column, slips=max(len(column.cells) // 20, 1)):
                self._take("ferries", [column])
            elif not self._is_idle(column):
                is_flag = max(column.numbers, default=1) == 1
                meanings = "ferries, double or tunnel" if is_flag else "ferries or colour"
                self.layout.doubts.append(f"column {column} has no heading, and may be {meanings}")
                if column.numbers and column.at - 1 in taken.values():
                    self._take("ferries" if self._may_be_ferries(column) else "colour", [column])

    def _may_be_colours(self, column: Column) -> bool:
        names = {name_key(name) for pair in self._ends() for name in pair}
        is_other = column.numbers or _is_keywords(column) or len({*column.filled}) == 1
        return not is_other and not column.mostly(lambda cell: name_key(cell) in names)

    def _may_be_ferries(self, column: Column, slips: int = 0) -> bool:
        """Colours written as numbers would outnumber the spaces, or be seldom 0."""
        lengths = self.columns[self.layout.columns["length"]].cells
        rows = zip(map(cells.number, column.cells), map(cells.number, lengths), strict=True)
        excess = sum(count > length for count, length in rows if count and length)
        marked = sum(map(bool, column.numbers))
        if "colour" not in self.layout.columns and marked > len(column.cells) / 2:
            return False
        return bool(column.numbers) and excess <= slips

    def _is_idle(self, column: Column) -> bool:
        """Whether a column marks no row, or just the rows of links that have several."""
        links = [frozenset(map(name_key, pair)) for pair in self._ends()]
        rows = Counter(links)
        marks = [cells.flag(cell) is not False for cell in column.cells]
        return not any(marks) or (marks == [rows[link] > 1 for link in links] and not all(marks))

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

    def _take_one(self, role: str, likeliest_first: Sequence[Column]) -> None:
        if len(likeliest_first) > 1 and role not in self.layout.columns:
            self.layout.doubt_between(sorted(likeliest_first, key=lambda c: c.at), role)
        self._take(role, likeliest_first)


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
