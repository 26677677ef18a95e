"""Revaluing tickets for several player counts at once: measure, move the values, measure again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sfsim.editions.board_edits import TicketEdit
from sfsim.editions.model import Edition
from sfsim.editions.variants import Variant
from sfsim.errors import InputError
from sfsim.lab.experiment import Experiment
from sfsim.lab.tuning.goals import Goal
from sfsim.lab.tuning.ticket_worth import Worth
from sfsim.lab.tuning.trials import Trials
from sfsim.maps.ticket_pairs import pair_of
from sfsim.text.wording import counted, listed

_ROUNDS = 12  # of trials, one at each player count
_FIRST_ROUNDS, _CHECKING_ROUNDS, _CORRECTING_ROUNDS = 7, 2, 3
# In tolerances: a doubt that needs no more games, and what a new network may move a miss by.
_KNOWN, _RELEARNT = 0.18, 0.3


def require_opening_deal(edition: Edition, counts: Sequence[int]) -> None:
    if not all(edition.for_players(count).rules["opening_tickets"] for count in counts):
        raise InputError(
            "A ticket's worth is measured on the opening deal, and opening_tickets is 0. "
            "Deal at least one."
        )


def revaluing(old: Edition, new: Edition) -> Variant:
    """The edits that give the tickets of `old` the values of the same ones in `new`."""
    names = old.location_names
    edits = {
        pair_of(t): TicketEdit((names[t.start], names[t.end]), t.points, tuned=t.points)
        for was, t in zip(old.tickets, new.tickets, strict=True)
        if was.points != t.points
    }
    return Variant("", tickets=tuple(edits[pair] for pair in sorted(edits)))


def price(
    worth: Worth, trials: Trials, counts: Sequence[int], rounds: int, *, in_order: bool = True
) -> Worth:
    """A round is a trial at each count. It ends early once the values are known to stay."""
    for _ in range(rounds):
        seen = _look(worth, trials, counts)
        worth = seen.fairest(in_order=in_order)
        if worth.deck == seen.deck and (worth.is_fair or worth.doubts.max() < _KNOWN):
            break
    return worth


def _look(worth: Worth, trials: Trials, counts: Sequence[int]) -> Worth:
    return worth.seen([trials.play(worth.deck, players) for players in counts])


@dataclass(frozen=True)
class TicketSearch:
    """That of `tune tickets`, in which no bot learns."""

    edition: Edition
    trials: Trials

    def best(self, counts: Sequence[int]) -> Variant:
        worth = Worth.unknown(self.edition, len(counts), self.trials.goal.tolerance)
        return revaluing(self.edition, price(worth, self.trials, counts, _ROUNDS).deck)


class Pricing:
    """A search in stages. Before each, a bot that learns does so once."""

    def __init__(self, experiment: Experiment, goal: Goal) -> None:
        self._experiment, self.goal, self.counts = experiment, goal, experiment.counts
        self.made: list[Trials] = []

    @contextmanager
    def stage(self, name: str, taught: Edition, rounds: int) -> Iterator[Trials]:
        experiment = self._experiment.as_taught(taught).reseeded(name)
        label = f"{name}, for {listed(self.counts)} players"
        most = rounds * len(self.counts) * self.goal.games
        with experiment.compute.progress.task(label, most) as bar:
            self.made.append(Trials(experiment, self.goal, bar))
            yield self.made[-1]

    def first(self, deck: Edition, *, in_order: bool = True) -> Worth:
        worth = Worth.unknown(deck, len(self.counts), self.goal.tolerance)
        name = f"Pricing {counted(len(deck.tickets), 'ticket')}"
        with self.stage(name, deck, _FIRST_ROUNDS) as trials:
            return price(worth, trials, self.counts, _FIRST_ROUNDS, in_order=in_order)

    def settle(self, worth: Worth, corrections: int) -> Worth:
        """The first values that are surely fair, or else the fairest of those that were checked.

        A bot that learns new values keeps other tickets, so no correction is taken on trust.
        """
        checked: list[Worth] = []
        while all(worth.deck != past.deck for past in checked):
            correcting = _CORRECTING_ROUNDS * (len(checked) < corrections)
            name = f"Checking the prices, round {len(checked) + 1}"
            with self.stage(name, worth.deck, _CHECKING_ROUNDS + correcting) as trials:
                worth = worth.doubted(_RELEARNT * self._experiment.learns)
                for _ in range(_CHECKING_ROUNDS):
                    worth = _look(worth, trials, self.counts)
                if worth.is_fair:
                    return worth
                checked.append(worth)
                if correcting:
                    worth = price(worth.fairest(), trials, self.counts, correcting)
        return min(checked, key=lambda each: each.loss)
