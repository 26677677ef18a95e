"""A run's main findings as a screenful of sentences."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from sfsim.runs.parts import Part
from sfsim.stats.contest import tally_wins, win_shares
from sfsim.stats.estimates import FEWEST_UNITS, PRACTICAL_SHARE
from sfsim.stats.findings import count_stalls, largest_in_points, run_notes
from sfsim.stats.labels import TICKET_NAME
from sfsim.stats.souvenirs import is_placement_random, placer_win_shares, tally_places
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import Sums
from sfsim.stats.tickets import tally_dealt, win_share_dealt

_TICKETS_SHOWN = 3
_PLACERS_SHOWN = 2


def _tally(part: Part) -> dict[str, Any]:
    """A run gets the sections that its tables and edition allow."""
    sums = {"stalls": count_stalls(part), "seat": tally_wins("seat", part)}
    if len(part.lineup.bots) > 1:
        sums["bot"] = tally_wins("bot", part)
    if "tickets" in part.tables:
        sums["tickets"] = tally_dealt(part)
    if "placements" in part.tables and part.edition.spare_stacks:
        sums["souvenirs"] = tally_places(part)
    return sums


def _finish(total: Mapping[str, Any], run: Played) -> list[str]:
    """Lines of text."""
    lines = [*run_notes(total["stalls"], run), ""]
    for key in ("seat", "bot"):
        lines += _contest(key, total[key], run) if key in total else []
    lines += _tickets(total["tickets"], run) if "tickets" in total else []
    lines += _souvenirs(total["souvenirs"], run) if "souvenirs" in total else []
    legend = (
        f"Brackets hold 95% intervals. * is flagged: significant, and over "
        f"{PRACTICAL_SHARE * 100:g} point."
    )
    return [*lines, legend]


def _contest(key: str, total: Sums, run: Played) -> list[str]:
    judged = win_shares(key, total, run)
    if key == "bot":
        judged = judged.sort("win_share", descending=True, maintain_order=True)
    rows = judged.with_columns(name=pl.format("seat {}" if key == "seat" else "{}", key))
    lines = [f"{key.title()}s: {_verdict(rows, 'win_share', run)}", *_listing(rows, "win_share")]
    if not run.lineup.is_even:
        lines.append("  Descriptive only: the line-up is pinned, so seat and bot go together.")
    return lines


def _tickets(total: Sums, run: Played) -> list[str]:
    dealt = win_share_dealt(total, run).filter(pl.col("dealt") > 0)
    rows = dealt.with_columns(name=TICKET_NAME)
    if rows.is_empty():
        return []
    if not rows["flagged"].any():
        return [f"Opening tickets: {_verdict(rows, 'win_share_dealt', run)}"]
    shown = min(_TICKETS_SHOWN, len(rows) // 2) or 1
    ends = pl.concat([rows.head(shown), rows.tail(shown)]).unique("ticket", maintain_order=True)
    return [
        f"Opening tickets, best and worst by win share when dealt ({rows['flagged'].sum()} of "
        f"{len(rows)} flagged):",
        *_listing(ends, "win_share_dealt"),
    ]


def _souvenirs(total: Sums, run: Played) -> list[str]:
    judged = placer_win_shares(None, total, run).filter(pl.col("placed") > 0)
    if judged.is_empty():
        return []
    placers = judged.partition_by("seat")[-_PLACERS_SHOWN:]
    if not is_placement_random(run.edition):
        return _favourite_places(pl.concat(rows.head(1) for rows in placers), run)
    if not judged["flagged"].any():
        return [f"Souvenir stacks, placed by chance: {_no_difference(judged, 'win_share')}"]
    ends = pl.concat(rows[[0, -1]].unique("location", maintain_order=True) for rows in placers)
    rows = ends.with_columns(name=pl.format("seat {} at {}", "seat", "location"))
    heading = "Souvenir stacks, placed by chance: the placer's best and worst win share."
    return [heading, *_listing(rows, "win_share")]


def _favourite_places(rows: pl.DataFrame, run: Played) -> list[str]:
    names = [
        f"seat {row['seat']} at {row['location']} in {row['placed'] / run.games:.0%} of games"
        for row in rows.iter_rows(named=True)
    ]
    heading = "Souvenir stacks, favourite places and the placer's win share (descriptive only):"
    return [
        heading,
        *_listing(rows.with_columns(name=pl.Series(names), flagged=False), "win_share"),
    ]


def _verdict(rows: pl.DataFrame, estimate: str, run: Played) -> str:
    flagged = rows.filter("flagged").sort("effect", descending=True, maintain_order=True)
    if flagged.is_empty():
        return _no_difference(rows, estimate)
    ends = [*flagged.filter(pl.col("effect") > 0).head(1).iter_rows(named=True)]
    ends += flagged.filter(pl.col("effect") < 0).tail(1).iter_rows(named=True)
    claims = [f"{row['name']} wins {_points(row['effect'], first=row is ends[0])}" for row in ends]
    claims[0] += f" than the fair {1 / run.players:.1%}"
    return f"{'; '.join(claims)}."


def _points(effect: float, *, first: bool) -> str:
    return f"{abs(effect) * 100:.1f}{' points' * first} {'more' if effect > 0 else 'less'}"


def _no_difference(rows: pl.DataFrame, estimate: str) -> str:
    if (rows["units"] < FEWEST_UNITS).any():
        return "too few games to say."
    return f"no difference larger than {largest_in_points(rows, estimate)} points."


def _listing(rows: pl.DataFrame, estimate: str) -> list[str]:
    width = max(map(len, rows["name"]))
    return [
        f"  {row['name']:<{width}}  {row[estimate]:6.1%}  "
        f"({row['low'] * 100:.1f} to {row['high'] * 100:.1f}){' *' * row['flagged']}"
        for row in rows.iter_rows(named=True)
    ]


HEADLINES = Statistic(_tally, _finish)
