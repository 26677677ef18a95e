"""Telling where one name ends and the next begins, by the names that the other lines use."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from sfsim.text.names import bare_letters

PLAIN_JOINER = re.compile(r" (?:-|to) |\s?(?:[–—→↔]|<?-+>)\s?")
# The later ones are also found inside names.
JOINERS = (PLAIN_JOINER, re.compile(" ?-+ ?"), re.compile(" ?[/~_:>&] ?"), re.compile(" "))
_MOST_JOINTS = 20


class Reading(NamedTuple):
    """One way to read a line."""

    ends: tuple[str, str]
    cells: tuple[str, ...] = ()
    strain: int = 0  # how far it departs from the form of the other lines


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return bare_letters(name[:200]) or name


def halves(text: str, joiner: re.Pattern[str]) -> list[tuple[str, str]]:
    """Each way to part the text in two."""
    joints = list(joiner.finditer(text[:400]))[:_MOST_JOINTS]
    parts = ((text[: joint.start()].strip(), text[joint.end() :].strip()) for joint in joints)
    return [pair for pair in parts if all(pair)]


def is_pair(text: str, known: Set[str]) -> bool:
    """Whether the text is two known names, and nothing else."""
    return any({*map(name_key, pair)} <= known for j in JOINERS for pair in halves(text, j))


def sure_names(pairs: Iterable[tuple[str, str]], known: Set[str]) -> set[str]:
    """The known names, and those met at both ends. A wrong cut seldom gives such a name."""
    keys = [(name_key(start), name_key(end)) for start, end in pairs]
    keys = [(start, end) for start, end in keys if start != end]
    return {*known, *({start for start, _ in keys} & {end for _, end in keys})}


def coherence(pairs: Sequence[tuple[str, str]], known: Set[str]) -> int:
    """How many of these ends are sure names. The right reading of a table has the most."""
    sure = sure_names(pairs, known)
    return sum(name_key(name) in sure for pair in pairs if pair[0] != pair[1] for name in pair)


def settle(lines: Sequence[Sequence[Reading]], known: Set[str]) -> list[list[Reading]]:
    """Each line's likeliest readings. A line that is left with several is in doubt."""
    names = sure_names((r.ends for readings in lines for r in readings if not r.strain), known)
    settled = [list(readings) for readings in lines]

    def rank(reading: Reading) -> tuple[int, int]:
        sure = sum(name_key(name) in names for name in reading.ends)
        return sure - reading.strain, sure

    def learn() -> None:
        names.update(name_key(n) for found in settled if len(found) == 1 for n in found[0].ends)

    for _ in range(4):  # each round's names settle more lines in the next
        learn()
        for at, readings in enumerate(settled):
            if len(readings) > 1:
                best = max(map(rank, lines[at]))
                settled[at] = [reading for reading in lines[at] if rank(reading) == best]
    return settled


def part_cells(
    cells: Sequence[str], joiner: re.Pattern[str], known: Set[str]
) -> dict[str, tuple[str, str]]:
    """The two places in each cell, but for those in doubt."""
    settled = settle([[*map(Reading, halves(cell, joiner))] for cell in cells], known)
    found = zip(cells, settled, strict=True)
    return {cell: readings[0].ends for cell, readings in found if len(readings) == 1}
