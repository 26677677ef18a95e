"""Tickets: the ranking, keeping and completing, opening pairs and prices."""

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    SHARES,
    TOO_FEW,
    Chapter,
    Headline,
    figure,
    findings_table,
    left_out,
    missing_table,
    nothing_found,
    source,
    stated,
)
from sfsim.report.charts import dots, scatter
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import COUNT, PERCENT, WHOLE_PERCENT, listing
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect
from sfsim.stats.pairs import extreme_pairs
from sfsim.stats.pricing import OVERPAID, UNDERPAID, ticket_prices
from sfsim.stats.tickets import tickets as ticket_findings
from sfsim.stats.tickets import win_share_dealt

_TITLE = "Tickets"
_NAME = pl.format("{} – {} ({})", "from", "to", "points")
_MOST_ROWS = 50
_PAIRS_SHOWN, _NAMED = 5, 3


def tickets(study: Study) -> Chapter:
    run = study.lead
    if "tickets" not in run.tables:
        return left_out(_TITLE, missing_table(run, "tickets"))
    if not run.edition.rules["opening_tickets"]:
        return left_out(_TITLE, "no tickets are dealt at the opening under these rules")
    ranked = study.once(win_share_dealt).filter(pl.col("dealt") > 0).with_columns(name=_NAME)
    findings = ticket_findings(run)
    title, headline = _headline(run, ranked)
    if len(ranked) > _MOST_ROWS:
        ranked = pl.concat([ranked.head(_MOST_ROWS // 2), ranked.tail(_MOST_ROWS // 2)])
    blocks = [
        "Chance deals the opening tickets, so the win share of the seats that are dealt one, "
        "whether they keep it or not, shows what it is worth.",
        Chart(
            "tickets",
            title,
            dots(ranked, "name", "win_share_dealt", reference=1 / run.players, axis="Win share"),
            "Win share when dealt at the opening, with 95% intervals. Printed values are in "
            f"brackets; the line is the fair share. {source(run)}",
        ),
        _keeping(run, findings.frame.with_columns(name=_NAME)),
        findings_table("tickets", "Opening tickets", findings),
        *_pairs(run),
        *_prices(run),
    ]
    return Chapter(_TITLE, blocks, [headline])  # type: ignore[arg-type]


def _headline(run: StoredRun, ranked: pl.DataFrame) -> tuple[str, Headline]:
    best, worst = (ranked.row(at, named=True) for at in (0, -1))
    if ranked["flagged"].any():
        title = (
            f"Being dealt {best['name']} wins {WHOLE_PERCENT(best['win_share_dealt'])} of games; "
            f"{worst['name']}, {WHOLE_PERCENT(worst['win_share_dealt'])}"
        )
        sentence = (
            f"The best opening ticket is {best['name']}: a seat that is dealt it wins "
            f"{figure(best, 'win_share_dealt')} of games, where {PERCENT(1 / run.players)} is "
            f"fair. The worst, {worst['name']}, wins {figure(worst, 'win_share_dealt')}."
        )
    else:
        title = f"Between the opening tickets: {nothing_found(ranked, 'win_share_dealt')}"
        sentence = f"{title}."

    def measure(other: Study) -> Effect | None:
        if "tickets" not in other.lead.tables:
            return None
        rows = other.once(win_share_dealt).filter(ticket=best["ticket"])
        return Effect.of(rows, "win_share_dealt")

    claim = f"{best['name']} wins {'more than' if best['flagged'] else 'about'} its share"
    return title, Headline(sentence, claim, measure, rank=2)


def _keeping(run: StoredRun, frame: pl.DataFrame) -> Chart:
    rows = frame.drop_nulls("completion_rate").sort("completion_rate", "ticket")
    is_extreme = pl.any_horizontal(
        (pl.col(rate).rank("ordinal") <= 2) | (pl.col(rate).rank("ordinal", descending=True) == 1)
        for rate in ("keep_rate", "completion_rate")
    )
    finding = "No opening ticket was kept"
    for row in rows.head(1).to_dicts():
        finding = (
            f"{row['name']} is the riskiest to keep: {WHOLE_PERCENT(row['completion_rate'])} of "
            "its keepers complete it"
        )
    drawing = scatter(
        rows.with_columns(name=pl.when(is_extreme).then("name")),
        "keep_rate",
        "completion_rate",
        low="completion_rate_low",
        high="completion_rate_high",
        name="name",
        x_unit=PERCENT,
        axis="Completed when kept",
        x_axis="Kept when dealt",
    )
    caption = "Each dot is an opening ticket, with its 95% interval. Descriptive only."
    return Chart("keeping", stated(run, "Keeping and completing", finding), drawing, caption)


def _pairs(run: StoredRun) -> list[Block]:
    if run.edition.rules["opening_tickets"] < 2:
        return [Note("Opening pairs are left out: each seat is dealt one ticket.")]
    names = {at: run.edition.label(ticket) for at, ticket in enumerate(run.edition.tickets)}
    pairs = extreme_pairs(run, _PAIRS_SHOWN).with_columns(
        pl.col("first", "second").replace_strict(names, return_dtype=pl.String)
    )
    if pairs.is_empty():
        return [Note(f"Opening pairs: {TOO_FEW}.")]
    title = f"Between the opening pairs: {nothing_found(pairs, 'win_share')}"
    if pairs["flagged"].any():
        low, high = (WHOLE_PERCENT(share) for share in pairs["win_share"].sort()[[0, -1]])
        title = f"An opening pair can mean anything from {low} to {high} of the wins"
    drawn = pairs.with_columns(
        name=pl.format("{} + {}", "first", "second"),
        kind=pl.format("{} pairs", pl.col("kind").str.to_titlecase()),
    )
    return [
        Chart(
            "pairs",
            title,
            dots(
                drawn,
                "name",
                "win_share",
                reference=1 / run.players,
                group="kind",
                axis="Win share",
            ),
            "Win share when dealt both tickets, with 95% intervals. Half of the games picked the "
            "pairs and the other half measured them.",
        ),
        Table("pairs", "Opening pairs", pairs, SHARES, ("first", "second", "dealt", *SHARES)),
    ]


def _prices(run: StoredRun) -> list[Block]:
    prices = ticket_prices(run).with_columns(name=_NAME)
    named = {kind: prices.filter(mispriced=kind)["name"] for kind in (OVERPAID, UNDERPAID)}
    firsts = [f"{names[0]} {kind}" for kind, names in named.items() if len(names)]
    title = "; ".join(firsts) or stated(run, "Prices", "No ticket is surely mispriced")
    is_named = pl.col("mispriced").is_not_null() & (
        pl.int_range(pl.len()).over("mispriced") < _NAMED
    )
    drawing = scatter(
        prices.with_columns(name=pl.when(is_named).then("name")),
        "points",
        "undone",
        name="name",
        trend="trend",
        above_is_good=False,
        x_unit=COUNT,
        axis="Difficulty: left undone when dealt",
        x_axis="Printed value",
    )
    caption = (
        "How often a seat that is dealt a ticket throws it back or fails it, with 95% intervals. "
        "The line is the trend. A ticket is mispriced if it is over 5 percentage points off the "
        "trend and its win share errs the same way."
    )
    lists = [
        f"{'Easy' if kind == OVERPAID else 'Hard'} for the price, so it {kind}: {listing(names)}."
        for kind, names in named.items()
        if len(names)
    ]
    shares = ("undone", "low", "high", "trend", "win_share_dealt")
    needs = "Shortest path" if run.edition.lanes else "Cards"
    columns = ("from", "to", "points", "needs", *shares, "mispriced")
    return [
        Chart("prices", title, drawing, caption),
        *lists,
        Table(
            "prices",
            "Printed value and difficulty",
            prices.drop("name"),
            shares,
            columns,
            headings={"needs": needs},
        ),
    ]
