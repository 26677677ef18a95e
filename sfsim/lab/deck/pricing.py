"""Pricing a deck by play, and swapping the tickets that no whole number of points suits.

On a small board one point can carry a ticket from too weak to too strong, and each change nudges
all the others. So after the search of `tune tickets`, decks are tried one change after another,
and one that looks fair is played again until that is sure.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from sfsim.editions.limits import MAX_POINTS
from sfsim.editions.model import Edition, Ticket
from sfsim.lab.deck.drafting import Drafter
from sfsim.lab.experiment import Experiment
from sfsim.lab.tuning.goals import Goal
from sfsim.lab.tuning.ticket_search import TicketSearch
from sfsim.lab.tuning.trials import Floats, Trial, Trials
from sfsim.maps.ticket_pairs import Pair, pair_of
from sfsim.runs.progress import Advance

CHECK_GAMES = 6  # times a trial's, for the final measurement
_MOST_TRIALS = 42  # at each player count
_MOST_LOOKS = 5  # at one deck
_SURE, _PROMISING = 0.15, 1.0  # how many tickets the final measurement is expected to find off
_OFF = 0.9  # of the tolerance
_MOST_SWAPPED = 2  # at once
_POINT = 0.08  # the most that a point adds to a ticket's win share, on the built-in boards
_ODD_POINTS, _ODD_SHARE = 3, 0.5  # from what the deck pays for that length


class Priced(NamedTuple):
    deck: Edition
    swapped: tuple[Pair, ...]  # tried, and given up


@dataclass
class _Candidate:
    priced: Priced
    looks: list[list[Trial]] = field(default_factory=list)  # each has a trial for each count

    @property
    def misses(self) -> Floats:
        """A row for each player count, and a column for each ticket."""
        return np.array([[trial.misses for trial in look] for look in self.looks]).mean(axis=0)

    @property
    def risk(self) -> float:
        errors = np.array([trial.errors for trial in self.looks[-1]]).clip(1e-9)
        doubt = errors * np.sqrt(1 / len(self.looks) + 1 / CHECK_GAMES)
        return float(ndtr((np.abs(self.misses) - 1) / doubt).sum())

    @property
    def fault(self) -> float:
        """The risk cannot tell a near miss from a wide one."""
        return self.risk + float((np.abs(self.misses) - 1).clip(0).sum())


class ShownTrials(Trials):
    """On a large board the trials take minutes, so they move a progress bar."""

    def __init__(self, experiment: Experiment, goal: Goal) -> None:
        super().__init__(experiment, goal)
        self._progress = experiment.compute.progress
        self._most = (_MOST_TRIALS + _MOST_LOOKS) * len(experiment.counts) * goal.games
        self._advance: Advance = lambda games: None

    @contextmanager
    def shown(self, label: str) -> Iterator[None]:
        with self._progress.task(label, self._most) as self._advance:
            yield

    def play(self, edition: Edition, players: int, share_of_games: float = 1) -> Trial:
        trial = super().play(edition, players, share_of_games)
        self._advance(self.games)
        return trial


class DeckPricing:
    def __init__(
        self, draft: Edition, drafter: Drafter, counts: Sequence[int], trials: Trials
    ) -> None:
        self._draft, self._drafter, self._counts, self._trials = draft, drafter, counts, trials
        self._search = TicketSearch(draft, counts, trials)
        self._seen: dict[tuple[Pair, int], float] = {}  # a ticket's latest miss at each price

    def best(self) -> Priced:
        """The first deck that is surely fair, or else the fairest of those tried."""
        priced = Priced(self._search.best(self._counts).apply(self._draft), ())
        tried: list[_Candidate] = []
        budget = _MOST_TRIALS * len(self._counts)
        while not tried or self._trials.count < budget:
            odd = self._odd(priced) if self._trials.count < budget / 2 else []
            candidate = self._try(self._swap(priced, odd))
            if candidate.risk < _SURE and not odd:
                return candidate.priced
            tried.append(candidate)
            if (priced := self._mend(candidate)) == candidate.priced and not odd:
                break
        return min(tried, key=lambda candidate: candidate.fault).priced

    def _try(self, priced: Priced) -> _Candidate:
        candidate = _Candidate(priced)
        for _ in range(_MOST_LOOKS):
            candidate.looks.append([self._trials.play(priced.deck, n) for n in self._counts])
            if not _SURE <= candidate.risk < _PROMISING:
                break
        return candidate

    def _mend(self, candidate: _Candidate) -> Priced:
        """Each ticket that is off moves towards fair. If it was off there too, it is swapped."""
        (deck, swapped), misses = candidate.priced, candidate.misses
        sizes, centres = np.abs(misses).max(axis=0), (misses.max(axis=0) + misses.min(axis=0)) / 2
        for ticket, size in zip(deck.tickets, sizes, strict=True):
            self._seen[pair_of(ticket), ticket.points] = size
        prices: dict[Pair, int] = {}
        hopeless: list[int] = []
        for at in np.argsort(-sizes, kind="stable")[: max((sizes > _OFF).sum(), 1)]:
            ticket = deck.tickets[at]
            points = self._next_price(ticket, centres[at])
            there = self._seen.get((pair_of(ticket), points), 0)
            if there > _OFF and self._may_swap(candidate.priced, at, len(hopeless)):
                hopeless.append(at)
            elif there < sizes[at]:
                prices[pair_of(ticket)] = points
        moved = (replace(t, points=prices.get(pair_of(t), t.points)) for t in deck.tickets)
        return self._swap(Priced(replace(deck, tickets=tuple(moved)), swapped), hopeless)

    def _next_price(self, ticket: Ticket, miss: float) -> int:
        steps = max(round(abs(miss) * self._trials.goal.tolerance / _POINT), 1)
        return int(np.clip(ticket.points - np.sign(miss) * steps, 1, MAX_POINTS))

    def _odd(self, priced: Priced) -> list[int]:
        """The tickets whose price would look like a misprint, as one that few can complete has."""
        odd: list[int] = []
        for at, ticket in enumerate(priced.deck.tickets):
            if self._may_swap(priced, at, len(odd)):
                usual = self._usual_price(priced.deck, pair_of(ticket))
                odd += [at] * (abs(ticket.points - usual) > max(_ODD_POINTS, _ODD_SHARE * usual))
        return odd

    def _usual_price(self, deck: Edition, pair: Pair) -> int:
        """Its shortest path, plus what the deck adds for the new tickets nearest in length."""
        paths = self._drafter.pairs
        new = deck.tickets[len(self._drafter.kept) :]
        near = sorted(new, key=lambda ticket: abs(paths[pair_of(ticket)] - paths[pair]))[:5]
        added = np.median([ticket.points - paths[pair_of(ticket)] for ticket in near])
        return max(round(paths[pair] + added), 1)

    def _may_swap(self, priced: Priced, at: int, leaving: int) -> bool:
        kept, pairs = len(self._drafter.kept), len(self._drafter.pairs)
        spare = kept + pairs - len(priced.deck.tickets) - len(priced.swapped)
        return at >= kept and leaving < min(spare, _MOST_SWAPPED)

    def _swap(self, priced: Priced, leaving: Sequence[int]) -> Priced:
        if not leaving:
            return priced
        deck = priced.deck
        swapped = (*priced.swapped, *(pair_of(deck.tickets[at]) for at in leaving))
        staying = [ticket for at, ticket in enumerate(deck.tickets) if at not in leaving]
        tickets = (
            t if t in staying else replace(t, points=self._usual_price(deck, pair_of(t)))
            for t in self._drafter.draft(staying, swapped).tickets
        )
        return Priced(replace(deck, tickets=tuple(tickets)), swapped)
