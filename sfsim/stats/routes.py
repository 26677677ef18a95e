"""How often and how early is each lane claimed, and which links close before players get there?"""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.effects import against_the_rest
from sfsim.stats.estimates import add_up, means, shares, tally
from sfsim.stats.findings import Findings, run_notes
from sfsim.stats.labels import lane_labels
from sfsim.stats.outcomes import beside, row_unit, with_win_share

_RATES = ("claim_rate", "low", "high")
_WINS = ("win_share_claimed", "win_share_claimed_low", "win_share_claimed_high")


def routes(run: StoredRun) -> Findings:
    _require_claims(run)
    total = add_up(_tally_lanes(part) for part in run.parts())
    rates = shares(total.filter(measure="claim_rate"))
    turns = means(total.filter(measure="turn")).with_columns(pl.col("low").clip(1))
    frame = lane_labels(run.edition)
    for columns in (
        turns.select("lane", claimed="count"),
        rates.select("lane", games="count", claim_rate="estimate", low="low", high="high"),
        beside(turns, "lane", "mean_turn"),
        beside(shares(total.filter(measure="win_share")), "lane", "win_share_claimed"),
    ):
        frame = frame.join(columns, "lane", "left")
    frame = frame.with_columns(pl.col("claimed").fill_null(0))
    return Findings(
        frame.sort("claim_rate", "lane", descending=[True, False]),
        (*_RATES, *_WINS),
        (
            *run_notes(run),
            "The claim rate is the share of games in which the lane is taken, with its 95% "
            "interval. Turns count over all players. The claimer's win share is descriptive only: "
            "for what a lane is worth, compare a variant without it.",
        ),
        ("from", "to", "length", "colour", "claimed", *_RATES, "mean_turn", _WINS[0]),
    )


def bottlenecks(run: StoredRun) -> pl.DataFrame:
    """Each link, by the share of games in which it is `closed_early`: with no lane left by
    halfway. Its effect is against the mean link. `closed` is by the end."""
    _require_claims(run)
    total = add_up(_tally_links(part) for part in run.parts())
    early = against_the_rest(total.filter(measure="closed_early"))
    return (
        _link_labels(run)
        .join(early.rename({"estimate": "closed_early", "count": "games"}), "link")
        .join(beside(shares(total.filter(measure="closed")), "link", "closed"), "link")
        .drop("measure", "p_value")
        .sort("closed_early", "link", descending=[True, False])
    )


def _require_claims(run: StoredRun) -> None:
    run.edition.require_map("counting its routes")
    run.require("claims")


def _link_labels(run: StoredRun) -> pl.DataFrame:
    """`link`, `from`, `to`, and how many `lanes` may be claimed at this player count."""
    most = run.edition.lanes_open(run.players)
    links = list(run.edition.links.values())
    ends = lane_labels(run.edition)[[lanes[0] for lanes in links]]
    usable = pl.Series([min(len(lanes), most) for lanes in links])
    return ends.select("from", "to", lanes=usable).with_row_index("link").cast({"link": pl.Int32})


def _tally_lanes(part: Part) -> pl.LazyFrame:
    claims = with_win_share(
        part, part.scan("claims").select("game", "deal", "seat", "turn", "lane")
    )
    games, turns = _claim_turns(part)
    described = (
        tally(claims, value, ["lane"], row_unit(part.run)).with_columns(measure=pl.lit(value))
        for value in ("turn", "win_share")
    )
    rates = _tally_flags(part, games, "lane", {"claim_rate": turns > 0})
    return pl.concat([*described, rates], how="diagonal_relaxed")


def _tally_links(part: Part) -> pl.LazyFrame:
    games, turns = _claim_turns(part)
    taken = {"closed": turns > 0, "closed_early": turns > 0}
    taken["closed_early"] &= turns <= games["turns"].to_numpy() // 2
    links = list(zip(part.run.edition.links.values(), _link_labels(part.run)["lanes"], strict=True))
    closed = {
        name: np.array([flags[lanes].sum(axis=0) >= usable for lanes, usable in links])
        for name, flags in taken.items()
    }
    return _tally_flags(part, games, "link", closed)


def _claim_turns(part: Part) -> tuple[pl.DataFrame, NDArray[np.int32]]:
    """The games, and a matrix of lanes by games that holds the turn of each claim, or 0."""
    games = part.scan("games").select("game", "deal", "turns").collect()
    claims = part.scan("claims").select("game", "lane", "turn").collect()
    turns = np.zeros((len(part.run.edition.lanes), len(part.games)), np.int32)
    turns[claims["lane"], claims["game"] - part.games.start] = claims["turn"]
    return games, turns[:, games["game"] - part.games.start]


def _tally_flags(
    part: Part, games: pl.DataFrame, key: str, flags: Mapping[str, NDArray[np.bool_]]
) -> pl.LazyFrame:
    return pl.concat(
        tally(games.with_columns(flag=row).lazy(), "flag", unit=row_unit(part.run)).with_columns(
            pl.lit(number, pl.Int32).alias(key), measure=pl.lit(name)
        )
        for name, rows in flags.items()
        for number, row in enumerate(rows)
    )
