"""One key over a range, or a grid of two, with every point compared with the same baseline."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import polars as pl

from sfsim.arguments import checked
from sfsim.editions.model import Edition
from sfsim.editions.toml_files import toml_value
from sfsim.errors import InputError
from sfsim.lab.experiment import Experiment
from sfsim.lab.rule_ranges import Dial, parse_dial, refuse_repeats
from sfsim.lab.sides import Side
from sfsim.stats.comparison import SEAT_SPREAD, SPREADS, compared_metrics, judge_changes
from sfsim.stats.learners import learners_note
from sfsim.stats.verdicts import METHOD_NOTE
from sfsim.text.names import pick_key
from sfsim.text.wording import listed

MAIN_METRICS = (SEAT_SPREAD, "turns", "score", "winning_margin", "tickets_completed", "stalls")
_MOST_POINTS = 400
_WARNINGS_NAMED = 5
_COLUMNS = {
    **{"variant": "estimate", "variant_low": "low", "variant_high": "high"},
    **{"low": "difference_low", "high": "difference_high"},
}


@checked
@dataclass(frozen=True, repr=False)
class Sweep:
    frame: pl.DataFrame  # a row for each point, `players` and `metric`
    dials: Sequence[Dial]
    baseline: Side
    experiment: Experiment
    editions: Sequence[Edition] = ()  # of the points
    networks_differ: bool = False

    @property
    def keys(self) -> list[str]:
        return [dial.name for dial in self.dials]

    @property
    def main_metrics(self) -> list[str]:
        shares = [
            name for name in self.frame["metric"].unique(maintain_order=True) if "win_share" in name
        ]
        return [*shares, *MAIN_METRICS]

    @property
    def findings(self) -> list[str]:
        """Any stalls, then what the keys move."""
        stalled = self.frame.filter(pl.col("estimate") > 0, metric="stalls")
        places = [
            f"{row['estimate']:.2%} of games at {self._place(row)}"
            for row in stalled.sort("estimate", descending=True, maintain_order=True).to_dicts()
        ]
        if len(places) > _WARNINGS_NAMED:
            places[_WARNINGS_NAMED:] = [f"fewer at {len(places) - _WARNINGS_NAMED} more points"]
        warnings = [f"WARNING: stalls in {'; '.join(places)}."] if places else []
        return [*warnings, self._moved()]

    @property
    def notes(self) -> list[str]:
        learners = [learners_note()] if self.networks_differ else []
        return [f"{self.describe()}.", METHOD_NOTE, *learners]

    def cautions(self, command: str = "") -> list[str]:
        return self.experiment.expert_caution([self.baseline.edition, *self.editions], command)

    def describe(self) -> str:
        return (
            f"{self.baseline.edition.name}, against the baseline '{self.baseline.name}': "
            f"{self.frame['games'][0]:,} games a point, {self.experiment.describe()}"
        )

    def _moved(self) -> str:
        if self.frame["p_holm"].is_null().all():
            return "Too few games to say."
        moved = self.frame.filter("changed")["label"].unique(maintain_order=True)
        if moved.is_empty():
            return "No change from the baseline is flagged at any point."
        return f"Changed at one point or more: {listed(moved)}."

    def _place(self, row: dict[str, Any]) -> str:
        return f"{', '.join(f'{key} = {row[key]}' for key in self.keys)} ({row['players']} players)"


def parse_sweep(
    keys: Sequence[str] | Mapping[str, str | Iterable[Any]], edition: Edition
) -> list[Dial]:
    if not 1 <= len(keys) <= 2:
        raise InputError("Sweep one key or two, such as: sfsim sweep cars=14..24:2 hand_limit=6,8")
    if isinstance(keys, Mapping):
        dials = [parse_dial(key, edition, values=values) for key, values in keys.items()]
    else:
        dials = [parse_dial(text, edition) for text in keys]
    refuse_repeats(dials)
    for dial in dials:
        if dial.key == "players":
            raise InputError("Player counts are not swept. List them like --players 2,3,4.")
        if not dial.values:
            raise InputError(f"Give {dial.name} its values, like {dial.name}=1..5 or =1,3,5.")
    return dials


def pick_metrics(typed: Sequence[str], experiment: Experiment) -> list[str]:
    """Check metrics' names before anything is played."""
    lineup = experiment.lineups[experiment.counts[-1]]
    names = [metric.name for metric in compared_metrics(lineup)]
    return list(dict.fromkeys(pick_key(name, [*names, *SPREADS], "metric") for name in typed))


def sweep(baseline: Side, dials: Sequence[Dial], experiment: Experiment, games: int) -> Sweep:
    points = list(product(*(dial.values for dial in dials)))
    if len(points) > _MOST_POINTS:
        raise InputError(
            f"That grid has {len(points):,} points, past the limit of {_MOST_POINTS}. "
            "Give larger steps, like 10..40:5."
        )
    editions = [_edition_at(point, dials, baseline.edition, experiment) for point in points]
    networks_differ = experiment.teach([baseline.edition, *editions])
    label = f"Sweeping {len(points)} points: {experiment.describe()}"
    by_count = dict.fromkeys(experiment.counts, games)
    changes = experiment.play_against(baseline.edition, editions, by_count, label)
    rows = pl.concat(
        found.with_columns(_column(d, v) for d, v in zip(dials, point, strict=True))
        for found, point in zip(changes, points, strict=True)
    )
    first = (*(dial.name for dial in dials), "players", "metric", "estimate", "low", "high")
    frame = judge_changes(rows).rename(_COLUMNS).select(*first, pl.exclude(first))
    frame = frame.sort("players", maintain_order=True)
    return Sweep(frame, dials, baseline, experiment, editions, networks_differ)


def _edition_at(
    point: Sequence[Any], dials: Sequence[Dial], edition: Edition, experiment: Experiment
) -> Edition:
    names = []
    for dial, value in zip(dials, point, strict=True):
        if value != dial.read(edition):
            edition = dial.turn(edition, value)
        names.append(f"{dial.name} = {toml_value(value)}")
    experiment.check(edition, f"The point {', '.join(names)}")
    return edition


def _column(dial: Dial, value: Any) -> pl.Expr:
    is_plain = not any(isinstance(other, list | dict) for other in dial.values)
    return pl.lit(value if is_plain else toml_value(value)).alias(dial.name)
