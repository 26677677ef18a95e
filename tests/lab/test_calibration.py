"""Comparisons keep their promises. Games are independent, so each slice of a long run is an
experiment on deals of its own."""

from dataclasses import replace
from functools import reduce

import polars as pl
import pytest

import sfsim
from sfsim.editions.board_edits import TicketEdit
from sfsim.editions.folder import load_edition
from sfsim.editions.variants import Variant, resolve_edition
from sfsim.games.play import play_batch
from sfsim.games.registry import open_engine
from sfsim.runs.parts import add_tallies, played_part
from sfsim.runs.plan import make_plan
from sfsim.stats.comparison import CHANGES, judge_changes, judge_tickets

EXPERIMENTS, GAMES = 60, 400


def long_run(seed, variant=None):
    """The plan of one experiment, and the games of each."""
    edition = resolve_edition(variant=variant)
    plan = make_plan(edition, "planner", GAMES, players=3, seed=seed, tables=["tickets"])
    engine, parts = open_engine(edition, 3), []
    for start in range(0, EXPERIMENTS * GAMES, GAMES):
        games = range(start, start + GAMES)
        rows = play_batch(engine, plan.lineup.batch(seed, games))
        parts.append(played_part(engine, plan, games, rows))
    return plan, parts


def experiments(baseline, variant):
    """The changes over the whole run, and those in each experiment."""
    plans, parts = zip(baseline, variant, strict=True)
    tallies = [*map(CHANGES.tally, *parts)]
    whole = [replace(plan, games=EXPERIMENTS * GAMES) for plan in plans]
    truth = CHANGES.finish(reduce(add_tallies, tallies), *whole)[1]
    return truth, [judge_changes(CHANGES.finish(sums, *plans)[1]) for sums in tallies]


@pytest.fixture(scope="module")
def standard():
    return long_run(1)


@pytest.fixture(scope="module")
def three_tickets(standard):
    return experiments(standard, long_run(1, "three_tickets"))


def test_intervals_cover_the_long_run_difference(three_tickets):
    truth, found = three_tickets
    rows = pl.concat(found).join(truth.select("metric", truth="difference"), "metric")
    covered = pl.col("truth").is_between("low", "high").mean()
    assert 0.93 <= rows.select(covered).item() <= 0.98
    worst = rows.group_by("metric").agg(covered).sort("truth").row(0)
    assert worst[1] >= 0.85, worst


def test_a_rule_against_itself_on_other_deals_is_rarely_flagged(standard):
    plans, parts = zip(standard, long_run(2), strict=True)
    changes = [CHANGES.finish(sums, *plans)[1] for sums in map(CHANGES.tally, *parts)]
    for judged in (judge_changes, judge_tickets):
        found = [*map(judged, changes)]
        flagged = sum(rows["changed"].any() for rows in found)
        assert flagged <= 7  # at 5%, more than this happens once in a hundred
    tickets = pl.concat(found)
    assert 0.93 <= tickets.select(pl.lit(0).is_between("low", "high").mean()).item() <= 0.98


def test_a_seat_given_five_points_is_found():
    rows = sfsim.compare({"seat_points": [0, 0, 5]}, games=1000, bots="planner", seed=3).table()
    verdicts = dict(rows.select("metric", "verdict").rows())
    assert verdicts["win_share_seat_3"] == verdicts["seat_spread"] == "higher"
    assert verdicts["win_share_seat_1"] == "lower"
    assert rows.filter(metric="bonus_points")["difference"].item() == 5 / 4


def test_a_ticket_made_worth_twenty_is_found():
    board = load_edition()
    ticket = board.tickets[0]
    ends = board.location_names[ticket.start], board.location_names[ticket.end]
    planted = Variant("Planted", tickets=(TicketEdit(ends, 20),))
    rows = sfsim.compare(planted, games=1500, bots="planner", seed=3).table()
    assert rows.filter(metric="ticket_spread")["verdict"].item() == "higher"


def test_the_spread_of_tickets_is_not_inflated_by_noise(three_tickets):
    """A plain standard deviation of 400 games' win shares would be far too large."""
    whole, each = three_tickets
    truth = whole.filter(metric="ticket_spread")["baseline"].item()
    found = pl.concat(each).filter(metric="ticket_spread")["baseline"]
    assert (found**2).mean() == pytest.approx(truth**2, rel=0.1)
