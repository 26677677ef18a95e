"""Our USA figures, measured as the paper measured its own, for `usa_validation.py`."""

import math
from pathlib import Path

import polars as pl

import sfsim

PUBLISHED = Path(__file__).parent / "published"
Z = 1.96

_NAME = pl.format("{} – {}", pl.min_horizontal("from", "to"), pl.max_horizontal("from", "to"))


def tickets(run: sfsim.Run, sample: int) -> pl.DataFrame:
    """The win rate of whoever holds each ticket at the end, and the ticket's traits."""
    held = run.scan("tickets").filter("kept").join(_wins(run), ["game", "seat"])
    wins = pl.col("win_share")
    ours = held.group_by(name=_NAME).agg(
        pl.col("points").first(),
        pl.col("completed").mean(),
        held=pl.len(),
        drawn_late=(pl.col("turn") > 0).mean(),
        east=_east(run).first(),
        ours=wins.mean(),
        error=wins.std() / pl.len().sqrt(),
        sample=wins.filter(pl.col("game") < sample).mean(),
        rest=wins.filter(pl.col("game") >= sample).mean(),
    )
    return _beside_published(run, ours, "usa_tickets.csv", "win_rate_held")


def links(run: sfsim.Run, sample: int) -> pl.DataFrame:
    """The lanes of each link that are claimed in a game, and the link's traits."""
    lanes = run.stats("routes").lazy().group_by(name=_NAME)
    traits = lanes.agg(pl.col("length").first(), lanes=pl.len(), east=_east(run).first())
    claims = run.scan("claims").join(_wins(run), ["game", "seat"])
    games = claims.group_by("game", name=_NAME).agg(pl.col("win_share").sum(), taken=pl.len())
    taken = pl.col("taken").cast(pl.Float64)
    mean = taken.sum() / run.games
    ours = games.group_by("name").agg(
        claims=taken.sum().cast(pl.Int64),
        claimer_win_share=pl.col("win_share").sum() / taken.sum(),
        ours=mean,
        error=(((taken**2).sum() / run.games - mean**2) / run.games).sqrt(),
        sample=taken.filter(pl.col("game") < sample).sum() / sample,
        rest=taken.filter(pl.col("game") >= sample).sum() / (run.games - sample),
    )
    rows = traits.join(ours, "name", "left").with_columns(
        pl.col("claims", "ours", "sample", "rest").fill_null(0)
    )
    return _beside_published(run, rows, "usa_links.csv", "claims_per_game")


def correlate(first: pl.Series, second: pl.Series) -> dict[str, float | None]:
    """Spearman's `rho`, with Bonett and Wright's 95% interval."""
    pairs = pl.DataFrame({"a": first, "b": second}).drop_nulls()
    rho = pairs.select(pl.corr("a", "b", method="spearman")).item()
    if rho is None or math.isnan(rho):
        return {"rho": None, "low": None, "high": None}
    centre = math.atanh(max(-0.999999, min(0.999999, rho)))
    reach = Z * math.sqrt((1 + rho**2 / 2) / (len(pairs) - 3))
    return {"rho": rho, "low": math.tanh(centre - reach), "high": math.tanh(centre + reach)}


def correlate_apart_from(first: pl.Series, second: pl.Series, trait: pl.Series) -> float:
    """The partial rank correlation: that which is left when both are adjusted for the trait."""
    ranks = pl.DataFrame({"a": first, "b": second, "t": trait}).drop_nulls().select(pl.all().rank())
    (_, both, first_trait), (_, _, second_trait), _ = ranks.corr().rows()
    return float(both - first_trait * second_trait) / math.sqrt(
        (1 - first_trait**2) * (1 - second_trait**2)
    )


def _wins(run: sfsim.Run) -> pl.LazyFrame:
    return run.scan("players").select("game", "seat", pl.col("win_share").cast(pl.Float64))


def _east(run: sfsim.Run) -> pl.Expr:
    """How far east the middle of a ticket or link lies, from 0 to 1."""
    x = {place.name: place.x or 0.0 for place in run.edition.locations}
    middle = (pl.col("from").replace_strict(x) + pl.col("to").replace_strict(x)) / 2
    return (middle - min(x.values())) / (max(x.values()) - min(x.values()))


def _beside_published(run: sfsim.Run, ours: pl.LazyFrame, file: str, column: str) -> pl.DataFrame:
    published = pl.read_csv(PUBLISHED / file).select(
        name=_NAME, published=f"{column}_{run.players}p"
    )
    found = ours.collect()
    if unknown := set(found["name"]) - set(published["name"]):
        raise SystemExit(f"{file} has no figure for {', '.join(sorted(unknown))}.")
    return (
        published.join(found, "name", "left")
        .with_columns(
            low=pl.col("ours") - Z * pl.col("error"),
            high=pl.col("ours") + Z * pl.col("error"),
            players=run.players,
            bot=pl.lit(run.bots[0]),
        )
        .sort("name")
    )
