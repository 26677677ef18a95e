"""Draft a deck, price it, then measure it on deals that the search never saw."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from sfsim.editions.board_edits import TicketEdit
from sfsim.editions.model import Edition
from sfsim.editions.variants import Variant
from sfsim.errors import InputError
from sfsim.games.seeds import choose_seed
from sfsim.lab.deck.drafting import Drafter
from sfsim.lab.deck.pricing import CHECK_GAMES, DeckPricing, ShownTrials
from sfsim.lab.deck.result import TicketDeck
from sfsim.lab.experiment import Experiment
from sfsim.lab.tuning.goals import Goal, make_goal
from sfsim.lab.tuning.tune import Proposal
from sfsim.maps.ticket_pairs import pair_of
from sfsim.runs.compute import Compute
from sfsim.runs.lineup import BotSource
from sfsim.stats.findings import with_stalls
from sfsim.stats.targets import judge_targets
from sfsim.text.wording import counted, listed


def propose_tickets(
    edition: Edition,
    count: int | None = None,
    *,
    like: Edition | None = None,
    keep: bool = False,
    players: int | Sequence[int] | None = None,
    bots: BotSource | Sequence[BotSource] | None = None,
    within: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    compute: Compute | None = None,
) -> TicketDeck:
    """The edition with `count` tickets, each `within` so many percentage points of a fair share.

    `games` are those of each trial.
    """
    edition.require_map("proposing tickets for it")
    edition.check()
    goal, seed = make_goal("tickets", None, within, games), choose_seed(seed)
    drafter = Drafter(edition, count, like, keep, seed)
    draft = drafter.draft()
    dealable, notes = _dealable_counts(draft)
    if players is None and not (isinstance(bots, Sequence) and _is_one_a_seat(bots)):
        players = draft.with_rules({"players": dealable}).default_players
    experiment = Experiment.prepare(draft, bots, players, seed=seed, compute=compute)
    if games is None and experiment.plays_a_network:
        goal = goal.for_a_network()
    trials = ShownTrials(experiment, goal)
    search = DeckPricing(draft, drafter, experiment.counts, trials)
    experiment.teach([draft])  # trials learn nothing, so the board must be known by then
    task = f"{counted(len(draft.tickets), 'ticket')} for {listed(experiment.counts)} players"
    with trials.shown(f"Pricing {task}, which stops as soon as they are fair"):
        deck, swapped = search.best()
    deck = replace(deck, tickets=tuple(replace(t, tuned=t.points) for t in deck.tickets))
    if notes:
        deck = deck.with_rules({"players": dealable})
    pricing = _measure(_unpriced(deck, drafter), deck, goal, experiment.reseeded("check"))
    notes.append(
        f"Played by {experiment.describe()}. The search played {trials.games:,} games. The table "
        f"has each ticket's win share when dealt: after pricing from {goal.games * CHECK_GAMES:,} "
        f"other games, with 95% intervals, and before from {goal.games:,}."
    )
    kept = len(drafter.kept)
    return TicketDeck(edition, deck, drafter.like, kept, swapped, goal, pricing, notes)


def _is_one_a_seat(bots: Sequence[object]) -> bool:
    return not isinstance(bots, str) and len(bots) > 1


def _dealable_counts(draft: Edition) -> tuple[list[int], list[str]]:
    """The player counts that the deck goes round, and a note if that leaves any out."""
    problems = {count: draft.find_count_problems(count) for count in sorted(draft.rules["players"])}
    dealable = [count for count, found in problems.items() if not found]
    first = " ".join(next(filter(None, problems.values()), []))
    if not dealable:
        raise InputError(f"A deck of {len(draft.tickets)} cannot be dealt. {first}")
    return dealable, [f"The edition is now for {listed(dealable)} players only. {first}"] * bool(
        first
    )


def _unpriced(deck: Edition, drafter: Drafter) -> Edition:
    """The same tickets at the points that they began with."""
    new = deck.tickets[len(drafter.kept) :]
    by_path = (replace(ticket, points=drafter.pairs[pair_of(ticket)]) for ticket in new)
    return replace(deck, tickets=(*drafter.kept, *by_path))


def _measure(unpriced: Edition, deck: Edition, goal: Goal, fresh: Experiment) -> Proposal:
    games, figures, stalls = goal.games * CHECK_GAMES, [], {}
    fresh.teach([deck])
    total = (games + goal.games) * len(fresh.counts)
    with fresh.stage("Measuring the deck on fresh deals", total) as staged:
        for players in fresh.counts:
            rows = staged.without_learning().measure(goal.figures, unpriced, players, goal.games)
            before = rows.select(points_before="points", before="estimate")
            rows, stalls[players] = staged.measure(with_stalls(goal.figures), deck, players, games)
            figures.append(rows.hstack(before).with_columns(players=players))
    names = deck.location_names
    edits = tuple(
        TicketEdit((names[new.start], names[new.end]), new.points, tuned=new.tuned)
        for old, new in zip(unpriced.tickets, deck.tickets, strict=True)
        if old.points != new.points
    )
    judged = judge_targets(pl.concat(figures), goal.tolerance)
    return Proposal(Variant("", tickets=edits), fresh.counts, judged, stalls)
