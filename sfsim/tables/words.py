"""Lines that have only spaces between their cells, and maybe inside their names too.

The lines of a file share a form, written here with a letter for each cell: P a place, of any
number of words; B both places; n a number; k a colour or other known word; w any one word.
`Alder Quay 2 red Birch` is PnkP. Of the forms that the lines suggest, the right one is that whose
places recur the most.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from sfsim.errors import InputError
from sfsim.tables import cells
from sfsim.tables.colours import looks_like_colour
from sfsim.tables.pairs import JOINERS, Reading, coherence, halves, name_key, settle, sure_names
from sfsim.text.names import fold

Words = Sequence[str]

_SAMPLE_LINES, _MOST_WORDS, _MOST_LISTED = 60, 20, 700
_LETTER = re.compile(r"[^\W\d]")
_AROUND_A_NAME = " ,:;=>–"


@dataclass(frozen=True)
class _Form:
    letters: str
    joiner: re.Pattern[str] = JOINERS[-1]
    may_omit_colour: bool = False

    def readings(self, words: Words) -> list[Reading]:
        found = []
        for parts, strain in self._match(self.letters, words) if _may_be_data(words) else ():
            if "B" in self.letters:
                at = self.letters.index("B")
                for ends in halves(parts[at], self.joiner):
                    found.append(Reading(ends, (*parts[:at], *ends, *parts[at + 1 :]), strain))
            else:
                start, end = parts[self.letters.index("P")], parts[self.letters.rindex("P")]
                found.append(Reading((start, end), parts, strain))
        # A name is more than a number, and seldom starts with one.
        found = [r for r in found if all(map(_LETTER.search, r.ends))]
        return [r._replace(strain=r.strain + sum(n[:1].isdigit() for n in r.ends)) for r in found]

    def _match(self, letters: str, words: Words) -> Iterator[tuple[tuple[str, ...], int]]:
        """Each way to deal the words out to these letters, with its strain."""
        if not words:
            if not letters or ("n" in self.letters[: -len(letters)] and not {*letters} & {*"PB"}):
                yield (), len(letters)
        elif not letters:  # more cells than usual; after a name, only those that are no name
            if self.letters[-1] not in "PB" or "w" not in map(_letter, words):
                yield tuple(words), 1
        else:
            for count, strain in self._spans(letters, words):
                cell = " ".join(words[:count]).strip(_AROUND_A_NAME)
                for rest, more in self._match(letters[1:], words[count:]):
                    yield (cell, *rest), strain + more

    def _spans(self, letters: str, words: Words) -> list[tuple[int, int]]:
        """How many words the next cell may take, each with its strain."""
        wanted, found = letters[0], "".join(map(_letter, words[:2]))
        if wanted in "PB":
            return [(count, 0) for count in range(1, len(words) + 1)]
        if wanted == "n" or found[0] == "n":
            return [(1, 0)] * (wanted == found[0])
        if wanted == "w" or not {*letters} & {*"PB"}:
            return [(1, int(wanted == "k" and found[0] != "k"))]
        # Before a name, a word that is not taken here would become a part of it.
        if found[0] != "k":
            return [(0, 1)] if self.may_omit_colour else [(1, 1)]
        return [(1, 0), *[(2, 1)] * (found == "kk"), *[(0, 1)] * self.may_omit_colour]


def regroup(
    lines: Sequence[tuple[int, Words]], source: str, known: Set[str]
) -> Iterator[tuple[int, list[str]]]:
    """Numbered lines of words, as lines of cells."""
    listed = _list_on_top([words for _, words in lines])
    known = {*known, *(name_key(parts[0]) for parts in listed)}
    yield from zip((number for number, _ in lines), listed, strict=False)
    lines = lines[len(listed) :]
    data = [words for _, words in lines if _may_be_data(words)]
    form = _find_form(data[:: len(data) // _SAMPLE_LINES + 1], known)
    settled = settle([form.readings(words) if form else [] for _, words in lines], known)
    ends = [readings[0].ends for readings in settled if len(readings) == 1]
    sure, places = sure_names(ends, known), {name_key(n) for pair in ends for n in pair}
    widths = {len(readings[0].cells) for readings in settled if readings}
    has_begun = not form
    for (number, words), readings in zip(lines, settled, strict=True):
        is_plain = len(readings) == 1 and not readings[0].strain
        has_begun |= is_plain or any(name_key(n) in sure for r in readings for n in r.ends)
        if readings and (has_begun or not ends):
            if len(readings) > 1:
                one, other = (" and ".join(map(repr, reading.ends)) for reading in readings[:2])
                raise InputError(
                    f"{source}, line {number}: the places could be {one}, or {other}. "
                    "Put quotes round the names, or commas between the cells of every line."
                )
            yield number, list(readings[0].cells)
        elif name_key(" ".join(words)) in places:
            yield number, [" ".join(words)]
        elif has_begun or (len(words) in widths and not _may_be_data(words)):
            yield number, list(words)  # a header, or a faulty line to report
        else:
            is_row = sum(name_key(word) in places for word in words) > 1
            yield number, list(words) if is_row else [" ".join(words)]


def _list_on_top(texts: Sequence[Words]) -> list[list[str]]:
    """The first lines, if they list the places, with or without coordinates."""
    entries = []
    for words in texts[:_MOST_LISTED]:
        shape = "".join(map(_letter, words[:_MOST_WORDS]))
        if not re.fullmatch("[wk]*n{0,3}", shape):
            break
        has_position = shape.endswith("nn") and len(shape) > 2
        entries.append([" ".join(words[:-2]), *words[-2:]] if has_position else [" ".join(words)])
    # Rows such as `Alder Birch 2` have that shape too, but do not come again inside other lines.
    names = [fold(entry[0]) for entry in entries]
    others = {*names, *(fold(" ".join(words)) for words in texts[len(entries) : _MOST_LISTED])}
    used = [at for at, name in enumerate(names) if any(name in o for o in others - {name})]
    last = max(used, default=0)
    return entries[: last + 1] if len(used) > max(2, last / 2) else []


def _find_form(sample: Sequence[Words], known: Set[str]) -> _Form | None:
    def merit(candidate: tuple[int, _Form]) -> tuple[float, ...]:
        changes, form = candidate
        settled = settle([form.readings(words) for words in sample], known)
        chosen = [readings[0] for readings in settled if readings]
        ends = [reading.ends for reading in chosen]
        strain = sum(reading.strain - ("" in reading.cells) for reading in chosen)
        names = {name for pair in ends for name in pair}
        sure = sure_names(ends, known)
        odd = [name.split() for name in names if name_key(name) not in sure]
        strain += sum(len(words) > 1 and _letter(words[0]) == "k" for words in odd)  # red Birch
        sense = coherence(ends, known) + len(ends) - strain - changes / 2
        return len(ends) > len(sample) / 3, sense, -len(names)

    best = max(_candidates(sample), key=merit, default=None)
    return best[1] if best and merit(best)[0] else None


def _candidates(sample: Sequence[Words]) -> Iterator[tuple[int, _Form]]:
    """The commonest shapes of line, and forms near them, each with its count of changes."""
    spelt = ["".join(map(_letter, words)) for words in sample]
    shapes = Counter(re.sub("w+", "w", letters) for letters in spelt).most_common(2)
    # Known words may be parts of names, as in Green Bay.
    shapes += Counter(re.sub("[wk]+", "w", letters) for letters in spelt).most_common(1)
    changes: dict[str, int] = {}
    for rank, (shape, _) in zip((0, 1, 1), shapes, strict=False):
        for letters in _with_places(shape):
            changes.setdefault(letters, rank)
            changes.setdefault(re.sub("(?<=[PB])n", "", letters), rank + 1)  # as in Pier 39
            changes.setdefault(letters.replace("k", "w"), rank + 1)
            for place in re.finditer("[PB]", letters):  # unknown words beside a name
                for at, extra in ((at, extra) for at in place.span() for extra in ("w", "ww", "k")):
                    changes.setdefault(letters[:at] + extra + letters[at:], rank + len(extra))
    texts = [" ".join(words) for words in sample]
    joiners = [j for j in JOINERS if sum(bool(j.search(text)) for text in texts) > len(texts) / 2]
    for letters, count in changes.items():
        for joiner in (joiners if "B" in letters else joiners[-1:]) if "n" in letters else ():
            yield count, (form := _Form(letters, joiner))
            # Only a lone colour may be left out. Any other such cell is the first word of a name.
            if re.fullmatch("(?!.*PkP.*k)[^kw]+k[^kw]*[PB][^PB]*", letters):
                yield count + 1, replace(form, may_omit_colour=True)


def _with_places(shape: str) -> Iterator[str]:
    """Each way to take one or two of the runs of words for the places."""
    runs = [at for at, letter in enumerate(shape) if letter == "w"][:3]
    for chosen in (*combinations(runs, 2), *combinations(runs, 1)):
        place = "P" if len(chosen) == 2 else "B"
        yield "".join(place if at in chosen else letter for at, letter in enumerate(shape))


def _may_be_data(words: Words) -> bool:
    is_short = 1 < len(words) <= _MOST_WORDS
    return is_short and "n" in map(_letter, words) and not cells.is_comment(words[0])


@lru_cache(maxsize=4096)
def _letter(word: str) -> str:
    if cells.number(word.strip(_AROUND_A_NAME)) is not None:
        return "n"
    is_known = looks_like_colour(word) or cells.flag(word) is not None or cells.is_type(word)
    return "k" if is_known else "w"
