"""Revaluing tickets: measure each one's worth, move those that are off, and measure again."""

from collections.abc import Sequence

import numpy as np

from sfsim.editions.board_edits import TicketEdit
from sfsim.editions.limits import MAX_POINTS
from sfsim.editions.model import Edition
from sfsim.editions.variants import Variant
from sfsim.errors import InputError
from sfsim.lab.tuning.trials import Floats, Trials

_ROUNDS = 14
_BOLD_ROUNDS = 4
_AIM = 0.8  # of the tolerance, which leaves room for the final interval
_LONGEST_STEP = 3
_AS_NEAR = 0.1  # of the tolerance


class TicketSearch:
    """Tickets between the same two places move together, as a variant's edits move them."""

    def __init__(self, edition: Edition, counts: Sequence[int], trials: Trials) -> None:
        self.require_opening_deal(edition, counts)
        self._edition, self._trials = edition, trials
        ends = [sorted((ticket.start, ticket.end)) for ticket in edition.tickets]
        _, first, group = np.unique(ends, axis=0, return_index=True, return_inverse=True)
        self._group = group.ravel()  # numpy 2.0.0 gives a column
        self._first = first
        self._tickets = [edition.tickets[at] for at in first]
        self._printed = np.array([ticket.points for ticket in self._tickets], dtype=float)

    @staticmethod
    def require_opening_deal(edition: Edition, counts: Sequence[int]) -> None:
        if not all(edition.for_players(count).rules["opening_tickets"] for count in counts):
            raise InputError(
                "A ticket's worth is measured on the opening deal, and opening_tickets is 0. "
                "Deal at least one."
            )

    def best(
        self, counts: Sequence[int], start: Variant | None = None, rounds: int = _ROUNDS
    ) -> Variant:
        """`start` is an earlier result, to go on from."""
        points = self._printed if start is None else self._points(start)
        tried: list[Floats] = []
        found: list[Floats] = []
        while len(tried) < rounds and not any(np.array_equal(points, past) for past in tried):
            tried.append(points)
            found.append(self._misses(points, counts))
            points = (points + _steps(np.array(tried), np.array(found))).clip(
                np.minimum(self._printed, 1), MAX_POINTS
            )
        excess = [np.linalg.norm((np.abs(misses).max(axis=0) - _AIM).clip(0)) for misses in found]
        near = [p for p, e in zip(tried, excess, strict=True) if e <= min(excess) + _AS_NEAR]
        return self._variant(min(near, key=lambda points: np.abs(points - self._printed).sum()))

    def worst_miss(self, counts: Sequence[int], prices: Variant) -> float:
        """In tolerances."""
        return float(np.abs(self._misses(self._points(prices), counts)).max())

    def _points(self, prices: Variant) -> Floats:
        priced = prices.apply(self._edition)
        return np.array([priced.tickets[at].points for at in self._first], dtype=float)

    def _misses(self, points: Floats, counts: Sequence[int]) -> Floats:
        """A row for each player count, and a column for each group of tickets."""
        edition = self._variant(points).apply(self._edition)
        misses = [self._trials.play(edition, players).misses for players in counts]
        return np.array([np.bincount(self._group, m) / np.bincount(self._group) for m in misses])

    def _variant(self, points: Floats) -> Variant:
        names = self._edition.location_names
        edits = [
            TicketEdit((names[ticket.start], names[ticket.end]), int(value), tuned=int(value))
            for ticket, value in zip(self._tickets, points, strict=True)
            if value != ticket.points
        ]
        return Variant("", tickets=tuple(edits))


def _steps(tried: Floats, found: Floats) -> Floats:
    """Whole points for each ticket: the fewest that should bring it inside, or else nearest."""
    # Over several counts a ticket can only be centred between its best and its worst.
    centres = (found.max(axis=1) + found.min(axis=1)) / 2
    miss, is_off = centres[-1], np.abs(found[-1]).max(axis=0) > _AIM
    moved, effect = tried - tried.mean(axis=0), centres - centres.mean(axis=0)
    if not moved.any():
        return -np.sign(miss) * is_off
    # What a point does for a ticket: its own record, drawn towards that of all tickets.
    common = max((moved * effect).sum() / (moved**2).sum(), 0.02)
    slope = ((moved * effect).sum(axis=0) + common) / ((moved**2).sum(axis=0) + 1)
    slope = slope.clip(common / 4)
    room = (_AIM - np.ptp(found[-1], axis=0) / 2).clip(0)
    steps = np.minimum(np.ceil((np.abs(miss) - room) / slope), np.round(np.abs(miss) / slope))
    steps = steps.clip(0, _LONGEST_STEP) * is_off
    if len(tried) > _BOLD_ROUNDS and steps.any():
        # One ticket's gain is the others' loss, so moving all at once would never settle.
        steps *= np.abs(miss) >= np.quantile(np.abs(miss[steps > 0]), 2 / 3)
    return -np.sign(miss) * steps
