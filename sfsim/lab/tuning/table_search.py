"""Searching from rules that differ by player count: each count alone, into one table."""

from collections.abc import Sequence

from sfsim.editions.model import Edition
from sfsim.editions.variants import Variant
from sfsim.lab.tuning.candidates import read_dials
from sfsim.lab.tuning.rule_search import RuleSearch
from sfsim.lab.tuning.trials import Trials


class TableSearch:
    def __init__(
        self, edition: Edition, keys: Sequence[str], counts: Sequence[int], trials: Trials
    ) -> None:
        self._starts = {count: edition.for_players(count) for count in edition.rules["players"]}
        self._searches = {
            count: RuleSearch(start, read_dials(keys, start, max(counts)), trials)
            for count, start in self._starts.items()
            if count in counts
        }
        self._changes: dict[int, Variant] = {}

    def best(self, counts: Sequence[int]) -> Variant:
        """The player counts that are not searched keep their rules."""
        rules = {count: dict(start.rules) for count, start in self._starts.items()}
        for count in counts:
            if count not in self._changes:
                self._changes[count] = self._searches[count].best([count])
            rules[count] |= self._changes[count].rules
        changed = [key for count in counts for key in self._changes[count].rules]
        tables = {key: {str(n): rules[n][key] for n in sorted(rules)} for key in changed}
        return Variant("", rules=tables)
