"""Every change that a search may make, from the smallest up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sfsim.editions.keys import Real, Whole
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.lab.rule_ranges import BY_SEAT, Dial, parse_dial, refuse_repeats
from sfsim.lab.tuning.trials import Floats

Settings = NDArray[np.int16]  # for each dial, the index of its value; 0 is the edition's own

_MOST_KEYS = 6
_MOST_CANDIDATES = 300_000
_MOST_BY_SEAT = {"seat_points": 12, "seat_cards": 3, "seat_tickets": 3}
_MOST_STEPS = 40
# How much a gift to every seat alike counts, against a gift to one.
_COMMON_WEIGHT = {"seat_points": 0.0, "seat_cards": 0.3, "seat_tickets": 0.3}


def read_dials(texts: Sequence[str], edition: Edition, seats: int) -> list[Dial]:
    """A dial for each key, or for each seat of a list by seat, with its own value first."""
    typed = [parse_dial(text, edition, seat_values=True) for text in texts]
    refuse_repeats(typed)
    if len({dial.key for dial in typed}) > _MOST_KEYS:
        raise InputError(f"tune searches up to {_MOST_KEYS} keys at once. Give fewer.")
    dials = []
    for dial in typed:
        if dial.key == "players":
            raise InputError("Player counts are not tuned. List them like --players 2,3,4.")
        if (dial.seat or 0) > seats:
            raise InputError(f"There is no seat {dial.seat} with {seats} players.")
        is_split = dial.key in BY_SEAT and dial.seat is None and not dial.has_lists
        for one in [replace(dial, seat=s + 1) for s in range(seats)] if is_split else [dial]:
            own, values = one.read(edition), one.values or _nearby(one, edition)
            dials.append(replace(one, values=(own, *(v for v in values if v != own))))
    return dials


class Candidates:
    """Smaller means fewer keys, then fewer steps in all, then fewer seats."""

    def __init__(self, edition: Edition, dials: Sequence[Dial]) -> None:
        self._edition, self._dials = edition, dials
        self._features = [_features(dial) for dial in dials]
        self._steps = [np.abs(f).sum(axis=1).astype(np.float32) for f in self._features]
        keys = list(dict.fromkeys(dial.key for dial in dials))
        choices = [some for size in range(len(keys) + 1) for some in combinations(keys, size)]
        found = [self._changing(some, _MOST_CANDIDATES // len(choices)) for some in choices]
        sizes = np.repeat([len(some) for some in choices], [len(rows) for rows in found])
        rows = np.concatenate(found)
        self.settings = rows[np.lexsort(((rows > 0).sum(axis=1), self._cost(rows), sizes))]

    def probes(self) -> list[Settings]:
        """No change, then each dial alone: every choice, or two steps of a number."""
        alone = np.eye(len(self._dials), dtype=np.int16)
        probes = [0 * alone[0]]
        for at, steps in enumerate(self._steps):
            options = range(1, len(steps))
            if options and _is_numeric(self._dials[at]):
                options = range(best := 1 + int(np.abs(steps[1:] - 2).argmin()), best + 1)
            probes += [alone[at] * option for option in options]
        return probes

    def felt_by(self, settings: Settings, players: int) -> Settings:
        """The same settings, but for those of seats that are not at this table."""
        return settings * np.array([(dial.seat or 0) <= players for dial in self._dials])

    def features(self, rows: Settings, players: int) -> Floats:
        """Coordinates in which candidates that play alike are near each other."""
        columns = [table[rows[:, at]] for at, table in enumerate(self._features)]
        for key, weight in _COMMON_WEIGHT.items():
            seats = [
                column
                for dial, column in zip(self._dials, columns, strict=True)
                if dial.key == key and dial.seat and dial.seat <= players and column.size
            ]
            common = sum(seats) / players
            for column in seats if len(seats) == players else ():
                column -= (1 - weight) * common
        return np.hstack(columns)

    def edition(self, settings: Settings) -> Edition:
        edition = self._edition
        for dial, option in zip(self._dials, settings, strict=True):
            if option:
                edition = dial.turn(edition, dial.values[option])
        return edition

    def _changing(self, keys: Sequence[str], most: int) -> Settings:
        """The smallest candidates that change exactly these keys."""
        rows = np.zeros((1, len(self._dials)), np.int16)
        for key in keys:
            own = [at for at, dial in enumerate(self._dials) if dial.key == key]
            for at in own:
                options = len(self._dials[at].values)
                rows = rows.repeat(options, axis=0)
                rows[:, at] = np.arange(len(rows)) % options
                if at == own[-1]:
                    rows = rows[rows[:, own].any(axis=1)]
                rows = rows[np.argsort(self._cost(rows), kind="stable")[:most]]
        return rows

    def _cost(self, rows: Settings) -> Floats:
        return np.sum([steps[rows[:, at]] for at, steps in enumerate(self._steps)], axis=0)


def _is_numeric(dial: Dial) -> bool:
    return all(type(value) in (int, float) for value in dial.values)


def _features(dial: Dial) -> Floats:
    """A row for each value: its steps from the edition's own, or else which choice it is."""
    if not _is_numeric(dial) or len(dial.values) == 1:
        return np.eye(len(dial.values))[:, 1:]
    change = np.array(dial.values, dtype=float) - dial.values[0]
    step = max(np.diff(np.sort(change)).min(), np.abs(change).max() / _MOST_STEPS)
    return change[:, None] / step


def _nearby(dial: Dial, edition: Edition) -> list[Any]:
    own, shape = dial.read(edition), edition.family.key(dial.key).shape
    if dial.seat is not None:
        return list(range(min(own, 0), max(own, _MOST_BY_SEAT[dial.key]) + 1))
    if isinstance(shape, Whole):
        reach = max(3, own // 2) if own else 12
        return list(range(max(shape.low, own - reach), min(shape.high, own + reach) + 1))
    if isinstance(shape, Real):
        return [v for step in range(-4, 5) if shape.low <= (v := own + step / 4) <= shape.high]
    raise InputError(f"Say which values of {dial.key} to try, like --key '{dial.key}=A,B'.")
