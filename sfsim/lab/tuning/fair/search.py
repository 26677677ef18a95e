"""The search for one fair variant.

Tickets tilt the seats and seats the tickets, so the prices come first and are corrected last.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import polars as pl

from sfsim.editions.model import Edition
from sfsim.editions.variants import Variant
from sfsim.lab.tuning.fair.evidence import Evidence
from sfsim.lab.tuning.fair.levers import Levers
from sfsim.lab.tuning.fair.panel import Panel
from sfsim.lab.tuning.fair.seat_search import SeatRule, SeatSearch, Taste
from sfsim.lab.tuning.goals import make_goal
from sfsim.lab.tuning.table_search import as_tables
from sfsim.lab.tuning.ticket_search import Pricing, require_opening_deal, revaluing
from sfsim.lab.tuning.trials import Trials
from sfsim.text.wording import counted

_FOR_SENTENCE, _FOR_SENTENCE_IF_FAIREST = 0.35, 0.08  # see `Taste`
_MOST_OFFERS = 3
# In trials' worth of games.
_CHECK_GAMES, _OTHER_CHECK_GAMES, _TICKET_GAMES = 8, 3, 2
_CORRECTIONS = 2  # of the prices
_RESEATED = 0.3  # of the tolerance: how far new rules for the seats may move a ticket

Picks = Mapping[int, SeatRule]  # by player count


@dataclass(frozen=True)
class Offer:
    """One trade between simple and fair."""

    name: str
    change: Variant
    sentences: int  # at the player count that has most
    figures: pl.DataFrame  # those of `Evidence`


@dataclass(frozen=True)
class Found:
    offers: Sequence[Offer]  # the first is recommended
    trials: int
    games: int


def search_fair(edition: Edition, panel: Panel, keys: Sequence[str], sentences: int) -> Found:
    """Every choice is made before any game that is reported is played."""
    experiment = panel.judge.experiment
    levers, all_trials = Levers(edition, keys, experiment.counts), list[Trials]()
    goal = replace(make_goal("tickets"), games=panel.judge.games * _TICKET_GAMES)
    pricing, worth = Pricing(experiment, goal), None
    if panel.has_tickets:
        require_opening_deal(edition, experiment.counts)
        worth = pricing.first(edition)
    priced = edition if worth is None else worth.deck
    # New prices are learnt already, and learning again would unsettle them.
    first = Taste(sentences, _FOR_SENTENCE, may_learn=bool(keys) or priced == edition)
    picks = _even_seats(priced, panel, levers, first, all_trials)
    if worth is not None:
        seated = priced.with_rules(_tables(edition, picks["recommended"]))
        priced = pricing.settle(worth.of(seated).doubted(_RESEATED), _CORRECTIONS).deck
    tickets, all_trials = revaluing(edition, priced), [*all_trials, *pricing.made]
    evidence, offers = Evidence(edition, panel, _OTHER_CHECK_GAMES), list[Offer]()
    for name, rules in picks.items():
        change = replace(tickets, rules=_tables(edition, rules))
        size = _OTHER_CHECK_GAMES if offers else _CHECK_GAMES
        figures = evidence.under(change.apply(edition), size, f"the {name} rules")
        said = max(len(rule.changes) for rule in rules.values())
        offers.append(Offer(name, change, said, figures))
    return Found(offers, sum(t.count for t in all_trials), sum(t.games for t in all_trials))


def _tables(edition: Edition, rules: Picks) -> dict[str, Any]:
    changes = {players: rule.changes for players, rule in rules.items()}
    return as_tables(edition, changes, join_equal=True)


def _even_seats(
    edition: Edition, panel: Panel, levers: Levers, taste: Taste, made: list[Trials]
) -> dict[str, Picks]:
    experiment = panel.judge.experiment
    tastes, sentences = [taste], taste.sentences
    tastes += [Taste(n, _FOR_SENTENCE_IF_FAIREST) for n in dict.fromkeys((1, sentences))]
    judge = panel.judge.trials(edition)
    rival = None if panel.rival is None else panel.rival.trials(edition)
    made += filter(None, (judge, rival))
    searches = {n: SeatSearch(edition, n, levers, judge, rival) for n in experiment.counts}
    for players, search in searches.items():
        experiment.compute.progress.notice(f"Evening out the seats of {counted(players, 'player')}")
        search.explore(tastes, partial(experiment.must_learn, players=players))
    first = {players: search.best(tastes[0]) for players, search in searches.items()}
    if unlearnt := [players for players, rule in first.items() if rule.is_unlearnt]:
        tables = as_tables(edition, {players: rule.changes for players, rule in first.items()})
        made.append(panel.judge.trials(edition.with_rules(tables)))
        for players in unlearnt:
            searches[players].confirm(first[players], made[-1])
    tastes.append(Taste(max(sentences - 1, 1), _FOR_SENTENCE_IF_FAIREST))
    picks = [{n: search.best(each) for n, search in searches.items()} for each in tastes]
    return _name_offers(picks)


def _name_offers(picks: Sequence[Picks]) -> dict[str, Picks]:
    """The first, and those others that are simpler than it or fairer."""

    def effort(rules: Picks) -> float:
        return sum(rule.effort for rule in rules.values())

    def loss(rules: Picks) -> float:
        return sum(rule.loss for rule in rules.values())

    first, simpler, fairer = picks[0], dict[float, Picks](), dict[float, Picks]()
    for rules in picks[1:]:
        if effort(rules) < effort(first):
            simpler.setdefault(effort(rules), rules)
        elif loss(rules) < loss(first):
            fairer.setdefault(effort(rules), rules)
    named = {"recommended": first}
    if simpler:
        named["simplest"] = simpler.pop(min(simpler))
    if fairer:
        named["finest"] = min(fairer.values(), key=loss)
    if simpler and len(named) < _MOST_OFFERS:
        named["simpler"] = simpler[max(simpler)]
    return named
