"""Comparisons keep their promises. Games are independent, so each slice of a long run is an
experiment on deals of its own."""

import copy

import polars as pl
import pytest

import sfsim
from sfsim.editions.board_edits import TicketEdit
from sfsim.editions.folder import load_edition
from sfsim.editions.variants import Variant, resolve_edition
from sfsim.runs.plan import make_plan
from sfsim.runs.play import play_run
from sfsim.runs.stored import Part
from sfsim.stats.comparison import compare_runs, judge_changes
from sfsim.stats.spreads import ticket_spread

EXPERIMENTS, GAMES = 60, 400


def long_run(seed, variant=None):
    edition = resolve_edition(variant=variant)
    games = EXPERIMENTS * GAMES
    return play_run(make_plan(edition, "planner", games, players=3, seed=seed, tables=["tickets"]))


def slices(run):
    for start in range(0, run.games, GAMES):
        piece = copy.copy(run)
        piece.games = GAMES
        piece.parts = lambda start=start: [Part(run, range(start, start + GAMES))]
        yield piece


def experiments(baseline, variant):
    pairs = zip(slices(baseline), slices(variant), strict=True)
    return [judge_changes(compare_runs(*pair)) for pair in pairs]


@pytest.fixture(scope="module")
def standard():
    return long_run(1)


def test_intervals_cover_the_long_run_difference(standard):
    variant = long_run(1, "three_tickets")
    truth = compare_runs(standard, variant).select("metric", truth="difference")
    rows = pl.concat(experiments(standard, variant)).join(truth, "metric")
    covered = pl.col("truth").is_between("low", "high").mean()
    assert 0.93 <= rows.select(covered).item() <= 0.98
    worst = rows.group_by("metric").agg(covered).sort("truth").row(0)
    assert worst[1] >= 0.85, worst


def test_a_rule_against_itself_on_other_deals_is_rarely_flagged(standard):
    flagged = [rows["changed"].any() for rows in experiments(standard, long_run(2))]
    assert sum(flagged) <= 7  # at 5%, more than this happens once in a hundred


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


def test_the_spread_of_tickets_is_not_inflated_by_noise(standard):
    """A plain standard deviation of 400 games' win shares would be far too large."""
    truth = compare_runs(standard, standard).filter(metric="ticket_spread")["baseline"].item()
    found = [ticket_spread(piece, piece).baseline.estimate ** 2 for piece in slices(standard)]
    assert sum(found) / len(found) == pytest.approx(truth**2, rel=0.1)
