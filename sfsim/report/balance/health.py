"""Game health: length, scores, margins, ties, stalls, blocking, comebacks and the deck."""

from functools import partial

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    Chapter,
    Headline,
    across_tables,
    source,
    stated,
)
from sfsim.report.charts import dots, histogram
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import NUMBER, PERCENT, WHOLE_PERCENT
from sfsim.stats.distributions import DISTRIBUTIONS, HALFWAY_LEAD, quantile
from sfsim.stats.effects import Effect
from sfsim.stats.findings import Row
from sfsim.stats.health import HEALTH
from sfsim.stats.metrics import METRICS_NOTE
from sfsim.text.wording import counted

_SPREADS = {
    "turns": ("Game length", "A typical game lasts", "turn", "Turns, over all players"),
    "winning_score": ("Winning score", "A typical winner scores", "point", "Winning score"),
    "winning_margin": ("Winning margin", "A typical win is by", "point", "Points ahead of second"),
}


def health(study: Study) -> Chapter:
    measured = across_tables(study, lambda run: study.once(HEALTH, run).frame).with_columns(
        label=pl.col("label").str.head(1).str.to_uppercase() + pl.col("label").str.slice(1)
    )
    measured = pl.concat(measured.partition_by("metric"))
    rates = measured.filter(unit="share").drop_nulls("estimate")
    several = "table" if len(study.by_players) > 1 else None
    lead = {row["metric"]: row for row in study.once(HEALTH).frame.to_dicts()}
    ties, comebacks = (lead[name]["estimate"] for name in ("ties", "comebacks"))
    finding = (
        f"With {study.lead.players} players, {WHOLE_PERCENT(ties)} of games are tied on points"
    )
    if comebacks is not None:
        finding += f", and the last at halfway wins {WHOLE_PERCENT(comebacks)}"
    shown = ("label", "players", "estimate", "low", "high", "count")
    headings = {"label": "Measure", "count": "Games"}
    blocks: list[Block] = [
        *(_spread(study, metric) for metric in _SPREADS),
        Table(
            "averages",
            "Averages",
            measured.filter(pl.col("unit") != "share").drop("table"),
            shown=shown,
            headings=headings,
        ),
        Chart(
            "health",
            stated(study.lead, "Ties, stalls, blocking and comebacks", finding),
            dots(rates, "label", "estimate", series=several),
            f"Shares, with 95% intervals. {source(*study.by_players)}",
        ),
        Table("health", "Rates", rates.drop("table"), shown[2:5], shown, headings=headings),
        Note(METRICS_NOTE),
    ]
    turns, margin = (NUMBER.estimate(lead[m], "estimate") for m in ("turns", "winning_margin"))
    length = f"On average a game lasts {turns} turns, and is won by {margin} points."
    headlines = [*_halfway(study, lead["comebacks"]), Headline(length, "Length", None, rank=9)]
    return Chapter("Game health", blocks, headlines)


def _spread(study: Study, metric: str) -> Chart:
    topic, opening, noun, axis = _SPREADS[metric]
    low, median, high = (quantile(study.once(DISTRIBUTIONS), metric, q) for q in (0.05, 0.5, 0.95))
    finding = f"{opening} {counted(median, noun)} with {study.lead.players} players"
    # The rarest values at either end would squeeze the rest.
    is_common = (pl.col("at_most") > 0.0005) & (pl.col("at_most") - pl.col("share") < 0.9995)
    frame = across_tables(study, partial(study.once, DISTRIBUTIONS)).filter(
        is_common, metric=metric
    )
    return Chart(
        metric.replace("_", "-"),
        stated(study.lead, topic, finding),
        histogram(frame, "value", "share", series="table", axis=axis),
        f"Share of games. With {study.lead.players} players, nine in ten are from {low} to {high}.",
    )


def _halfway(study: Study, comebacks: Row) -> list[Headline]:
    row = study.once(HALFWAY_LEAD).row(0, named=True)
    if row["p_holm"] is None or comebacks["estimate"] is None:
        return []
    sentence = (
        f"The leader at halfway goes on to win {PERCENT.estimate(row, 'estimate')} of games, where "
        f"chance would give {PERCENT(1 / study.lead.players)}. The player in last place comes back "
        f"to win {PERCENT.estimate(comebacks, 'estimate')}."
    )
    side = "about" if not row["flagged"] else "more than" if row["effect"] > 0 else "less than"

    def measure(other: Study) -> Effect | None:
        return Effect.of(other.once(HALFWAY_LEAD), "estimate")

    return [Headline(sentence, f"The halfway leader wins {side} its share", measure, rank=5)]
