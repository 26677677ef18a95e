"""Standings from the stored runs of a tournament, one run for each table of bots.

Tables play the same deals, so the independent unit is a deal over all tables and seatings.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import add_up, judge, shares, tally
from sfsim.stats.findings import Findings, cautions, verdict_note
from sfsim.stats.ratings import count_wins, rate

_SHARES = ("win_share", "low", "high", "effect")
_PIECE_GAMES = 100_000


@dataclass(frozen=True)
class Standings:
    bots: Findings  # best first: `bot`, `win_share`, `low`, `high`, `rating` and its interval
    head_to_head: Findings  # `bot`, `opponent`, the share of meetings `ahead`, `low`, `high`

    @property
    def matrix(self) -> pl.DataFrame:
        """A row for each `bot`, and a column `vs NAME` for each opponent."""
        names = self.bots.frame["bot"].to_list()
        rows = self.head_to_head.frame.select("bot", "opponent", "ahead").rows()
        ahead = {(bot, opponent): share for bot, opponent, share in rows}
        columns = {f"vs {other}": [ahead.get((bot, other)) for bot in names] for other in names}
        schema = {"bot": pl.String, **dict.fromkeys(columns, pl.Float64)}
        return pl.DataFrame({"bot": names, **columns}, schema)


def standings(runs: Sequence[StoredRun]) -> Standings:
    """The runs are of one edition and player count, and a name is the same bot in all."""
    wins = add_up(tally(seats, "win_share", ["bot"]) for seats in _pieces(runs))
    meetings = add_up(tally(_meetings(s), "ahead", ["bot", "opponent"]) for s in _pieces(runs))
    bots = _bots(runs, wins, add_up(map(count_wins, _pieces(runs))))
    return Standings(bots, _head_to_head(meetings, bots.frame["bot"].to_list()))


def _bots(runs: Sequence[StoredRun], wins: pl.DataFrame, counts: pl.DataFrame) -> Findings:
    fair = 1 / runs[0].players
    judged = judge(shares(wins, against=fair)).rename({"estimate": "win_share", "units": "deals"})
    games: Counter[str] = Counter()
    for run in runs:
        games.update(dict.fromkeys(run.lineup.names, run.games))
    frame = (
        judged.with_columns(games=pl.col("bot").replace_strict(dict(games), return_dtype=pl.Int64))
        .join(rate(counts, [run.lineup.names for run in runs]), "bot")
        .select("bot", "games", "deals", *_SHARES, "p_holm", "flagged", "^rating.*$")
        .sort("rating", "bot", descending=[True, False])
    )
    notes = (
        f"{_describe(runs)}.",
        *cautions(runs),
        "A bot's win share is that of each seat it holds. Ratings are Elo points behind the best "
        "bot: 400 points is a tenth of the wins at the same table. Intervals are 95%.",
        verdict_note(judged, "win_share", f"the fair share ({fair:.1%})"),
    )
    shown = ("bot", "games", *_SHARES[:3], "flagged", "rating", "rating_low", "rating_high")
    return Findings(frame, _SHARES, notes, shown)


def _head_to_head(meetings: pl.DataFrame, ranked: list[str]) -> Findings:
    estimates = shares(meetings).select(
        "bot", "opponent", meetings="count", ahead="estimate", low="low", high="high"
    )
    order = pl.col("bot", "opponent").cast(pl.Enum(ranked))
    note = "Head to head: how often a bot finishes ahead of an opponent at the same table."
    return Findings(estimates.sort(order), ("ahead", "low", "high"), (note,))


def _describe(runs: Sequence[StoredRun]) -> str:
    first, games = runs[0], sum(run.games for run in runs)
    if len(runs) == 1:
        return first.describe()
    tables = f"{len(runs)} tables of {first.players}"
    return f"{games:,} games of {first.edition.name} at {tables}, seed {first.seed}"


def _pieces(runs: Sequence[StoredRun]) -> Iterator[pl.LazyFrame]:
    """The seats of all tables, a range of deals at a time."""
    sizes = [run.lineup.games_per_deal for run in runs]
    step = max(1, _PIECE_GAMES // sum(sizes))
    deals = max(run.manifest.games // size for run, size in zip(runs, sizes, strict=True))
    for first in range(0, deals, step):
        tables = [
            Part(run, range(first * size, (first + step) * size))
            .scan("players")
            .select("game", "deal", pl.col("bot").cast(pl.String), "score", "win_share", table=at)
            for at, (run, size) in enumerate(zip(runs, sizes, strict=True))
        ]
        yield pl.concat(tables)


def _meetings(seats: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each two seats of a game with different bots. A dead heat is half each."""
    # The half point settles a tie at the top as the game did.
    seats = seats.with_columns(finish=pl.col("score") + (pl.col("win_share") > 0) / 2)
    others = seats.select("table", "game", opponent="bot", other_finish="finish")
    pairs = seats.join(others, ["table", "game"]).filter(pl.col("bot") != pl.col("opponent"))
    return pairs.with_columns(ahead=((pl.col("finish") - pl.col("other_finish")).sign() + 1) / 2)
