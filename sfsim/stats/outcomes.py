"""What the statistics share: joining a seat's outcome on, and naming estimates."""

import numpy as np
import polars as pl

from sfsim.runs.stored import Part, StoredRun


def row_unit(run: StoredRun) -> str | None:
    """The `unit` of a tally in which no game has two rows in one group."""
    return "deal" if run.lineup.games_per_deal > 1 else None


def with_win_share(part: Part, rows: pl.LazyFrame) -> pl.LazyFrame:
    """Add the `win_share` of each row's `game` and `seat`. A look-up is cheaper than a join."""
    slot = (pl.col("game") - part.games.start) * part.run.players + pl.col("seat") - 1
    players = part.scan("players")
    found = players.select("win_share").collect().to_series()
    if len(found) < len(part.games) * part.run.players:  # a partial run has gaps
        spread = np.zeros(len(part.games) * part.run.players)
        spread[players.select(slot).collect().to_series().to_numpy()] = found.to_numpy()
        found = pl.Series(spread)
    frame = rows.collect()
    return frame.with_columns(win_share=found.gather(frame.select(slot).to_series())).lazy()


def beside(estimates: pl.DataFrame, key: str, name: str) -> pl.DataFrame:
    """A second estimate, ready to be joined on: `name`, `name_low` and `name_high`."""
    return estimates.select(key, **{name: "estimate", f"{name}_low": "low", f"{name}_high": "high"})
