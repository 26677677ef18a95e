"""A judged comparison in a sentence or two, over all its player counts."""

from collections.abc import Sequence

import polars as pl

from sfsim.stats.comparison import SEAT_SPREAD, largest_change
from sfsim.stats.findings import Row
from sfsim.stats.metrics import PRACTICAL
from sfsim.stats.readable import show_change
from sfsim.text.wording import listed

_CHANGES_NAMED = 3
# These mostly repeat another metric, so they are named last.
_ECHOES = ("winning_score", "shared_wins", "blocked_players", "comebacks", "reshuffles")

METHOD_NOTE = (
    "Both sides play the same deals, and intervals are 95%. A change is flagged if it survives "
    "Holm's correction over all rows and exceeds "
    f"{PRACTICAL['share'] * 100:g} percentage point, {PRACTICAL['turns']} turns, "
    f"{PRACTICAL['points']} points, {PRACTICAL['tickets']} tickets or {PRACTICAL['times']} times."
)


def sum_up(name: str, changes: pl.DataFrame) -> str:
    """`changes` holds one variant's rows from `judge_changes`."""
    gaps = changes.filter(metric=SEAT_SPREAD).to_dicts()
    if any(gap["p_holm"] is None for gap in gaps):
        return f"{name}: too few games to say."
    if not changes["changed"].any():
        seats = changes.filter(pl.col("metric").str.starts_with("win_share_seat")).to_dicts()
        return (
            f"{name}: no change is flagged{_with(gaps, always=len(gaps) > 1)}. No seat's win "
            f"share moves by more than {largest_change(seats)} points, nor the length by more "
            f"than {largest_change(changes.filter(metric='turns').to_dicts())} turns."
        )
    return f"{name}: {_fairness(gaps)} {_other_changes(changes, len(gaps))}"


def stall_warnings(changes: pl.DataFrame, side: str, name: str) -> list[str]:
    """`side` is `baseline` or `variant`. Any stall is told, however rare."""
    rows = changes.filter(pl.col(side) > 0, metric="stalls").unique("players", maintain_order=True)
    counts = [
        f"{round(row[side] * row['games']):,} of {row['games']:,} games ({row[side]:.2%}) with "
        f"{row['players']} players"
        for row in rows.iter_rows(named=True)
    ]
    warning = f"WARNING: {name} stalls in {listed(counts)}. Those games are scored as they stood."
    return [warning] if counts else []


def _fairness(gaps: Sequence[Row]) -> str:
    moved = [gap for gap in gaps if gap["changed"]]
    steady = [gap for gap in gaps if not gap["changed"]]
    if not moved:
        return (
            f"the gap from best seat to worst moves by no more than {largest_change(steady)} "
            f"points{_with(gaps, always=len(gaps) > 1)}."
        )
    sides = {
        word: [gap for gap in moved if gap["verdict"] == verdict]
        for word, verdict in (("fairer", "lower"), ("less fair", "higher"))
    }
    claims = [f"{word}{_with(rows, always=len(gaps) > 1)}" for word, rows in sides.items() if rows]
    steps = [
        f"from {gap['baseline'] * 100:.1f} to {gap['variant'] * 100:.1f} points"
        f"{_with([gap], always=len(moved) > 1)}"
        for gap in moved
    ]
    rest = f", and moves by no more than {largest_change(steady)}{_with(steady)}" if steady else ""
    return (
        f"seats are {' but '.join(claims)} (the gap from best to worst goes {listed(steps)}{rest})."
    )


def _other_changes(changes: pl.DataFrame, counts: int) -> str:
    flagged = changes.filter("changed", pl.col("metric") != SEAT_SPREAD)
    if changes.filter("changed", metric=SEAT_SPREAD).height:
        flagged = flagged.filter(~pl.col("metric").str.starts_with("win_share_seat"))
    size = (pl.col("difference").abs() / pl.col("practical")).max().over("metric")
    is_echo = pl.col("metric").is_in(_ECHOES) | pl.col("metric").str.ends_with("_points")
    ranked = flagged.sort(is_echo, -size, maintain_order=True).partition_by("metric")
    if not ranked:
        return "Nothing else is flagged."
    named = "; ".join(_change(rows.to_dicts(), counts) for rows in ranked[:_CHANGES_NAMED])
    more = len(ranked) - _CHANGES_NAMED
    return f"Largest other changes: {named}{f'; and {more} more' * (more > 0)}."


def _change(rows: Sequence[Row], counts: int) -> str:
    sizes = sorted(row["difference"] for row in rows)
    ends = dict.fromkeys(show_change(size, rows[0]["unit"]) for size in (sizes[0], sizes[-1]))
    where = " across player counts" * (counts > 1) if len(rows) == counts else _with(rows)
    return (
        f"{rows[0]['label']} {' to '.join(ends)}{' points' * (rows[0]['unit'] == 'share')}{where}"
    )


def _with(rows: Sequence[Row], *, always: bool = True) -> str:
    return f" with {listed(row['players'] for row in rows)} players" * always
