"""Tickets: the ranking, keeping and completing, opening pairs and prices."""

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    SHARES,
    TOO_FEW,
    Chapter,
    Headline,
    findings_table,
    left_out,
    missing_table,
    nothing_found,
    source,
    stated,
)
from sfsim.report.balance.prices import prices
from sfsim.report.charts import dots
from sfsim.report.page import Block, Chart, Note, Table
from sfsim.report.units import PERCENT, WHOLE_PERCENT
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Effect
from sfsim.stats.labels import TICKET_NAME
from sfsim.stats.pairs import EXTREME_PAIRS
from sfsim.stats.tickets import TICKETS, WIN_SHARE_DEALT
from sfsim.text.wording import some

_TITLE = "Tickets"
_RATES = {"keep_rate": "Kept when dealt", "completion_rate": "Completed when kept"}
_MOST_ROWS = 50
_RATES_SHOWN, _UNKEPT_NAMED = 10, 2


def tickets(study: Study) -> Chapter:
    run = study.lead
    if "tickets" not in run.tables:
        return left_out(_TITLE, missing_table("tickets"))
    if not run.edition.rules["opening_tickets"]:
        return left_out(_TITLE, "no tickets are dealt at the opening under these rules")
    ranked = study.once(WIN_SHARE_DEALT).filter(pl.col("dealt") > 0).with_columns(name=TICKET_NAME)
    findings = study.once(TICKETS)
    title, headline = _headline(run, ranked)
    if len(ranked) > _MOST_ROWS:
        ranked = pl.concat([ranked.head(_MOST_ROWS // 2), ranked.tail(_MOST_ROWS // 2)])
    blocks: list[Block] = [
        "Chance deals the opening tickets, so the win share of the seats that are dealt one, "
        "whether they keep it or not, shows what it is worth.",
        Chart(
            "tickets",
            title,
            dots(ranked, "name", "win_share_dealt", reference=1 / run.players, axis="Win share"),
            "Win share when dealt at the opening, with 95% intervals. Printed values are in "
            f"brackets; the line is the fair share. {source(run)}",
        ),
        _keeping(run, findings.frame.with_columns(name=TICKET_NAME)),
        findings_table("tickets", "Opening tickets", findings),
        *_pairs(study),
        *prices(study),
    ]
    return Chapter(_TITLE, blocks, [headline])


def _headline(run: StoredRun, ranked: pl.DataFrame) -> tuple[str, Headline]:
    """Of the best and the worst ticket, each only if it surely differs from fair."""
    sure = ranked.filter("flagged")
    sides = {
        "best": sure.filter(pl.col("effect") > 0),
        "worst": sure.filter(pl.col("effect") < 0)[::-1],
    }
    ends = {word: rows.row(0, named=True) for word, rows in sides.items() if len(rows)}
    title = f"Opening tickets: {nothing_found(ranked, 'win_share_dealt')}"
    sentence = f"{title}."
    if ends:
        title = "A seat dealt " + ", and one dealt ".join(
            f"the {word} ticket wins {WHOLE_PERCENT(row['win_share_dealt'])} of games"
            for word, row in ends.items()
        )
        sentence = "A seat dealt " + ". One dealt ".join(
            f"the {word} opening ticket, {row['name']}, wins "
            f"{PERCENT.estimate(row, 'win_share_dealt')} of games"
            for word, row in ends.items()
        )
        sentence += f", where {PERCENT(1 / run.players)} is fair."
    telling = next(iter(ends.values()), ranked.row(0, named=True))

    def measure(other: Study) -> Effect | None:
        if "tickets" not in other.lead.tables:
            return None
        rows = other.once(WIN_SHARE_DEALT).filter(ticket=telling["ticket"])
        return Effect.of(rows, "win_share_dealt")

    side = "more than" if "best" in ends else "less than" if ends else "about"
    return title, Headline(sentence, f"{telling['name']} wins {side} its share", measure, rank=2)


def _keeping(run: StoredRun, frame: pl.DataFrame) -> Chart:
    done = pl.col("keep_rate") * pl.col("completion_rate").fill_null(0)
    rows = frame.filter(pl.col("dealt") > 0).sort(done, "ticket").head(_RATES_SHOWN)
    worst = rows.row(0, named=True)
    finding = (
        f"{worst['name']} is done least often: {PERCENT(worst['keep_rate'])} keep it, and "
        f"{WHOLE_PERCENT(worst['completion_rate'])} of those complete it"
    )
    if len(unkept := frame.filter(pl.col("dealt") > 0, kept=0)):
        finding = f"Never kept when dealt: {some(unkept['name'], _UNKEPT_NAMED)}"
    rates = pl.concat(
        rows.select("name", rate=rate, low=f"{rate}_low", high=f"{rate}_high", kind=pl.lit(kind))
        for rate, kind in _RATES.items()
    )
    return Chart(
        "keeping",
        stated(run, "Keeping and completing", finding),
        dots(rates, "name", "rate", series="kind"),
        "The opening tickets that are least often both kept and completed, with 95% intervals.",
    )


def _pairs(study: Study) -> list[Block]:
    run = study.lead
    if run.edition.rules["opening_tickets"] < 2:
        return [Note("Opening pairs are left out: each seat is dealt one ticket.")]
    names = {at: run.edition.label(ticket) for at, ticket in enumerate(run.edition.tickets)}
    pairs = study.once(EXTREME_PAIRS).with_columns(
        pl.col("first", "second").replace_strict(names, return_dtype=pl.String)
    )
    if pairs.is_empty():
        return [Note(f"Opening pairs: {TOO_FEW}.")]
    title = f"Opening pairs: {nothing_found(pairs, 'win_share')}"
    if pairs["flagged"].any():
        low, high = (WHOLE_PERCENT(share) for share in pairs["win_share"].sort()[[0, -1]])
        title = f"An opening pair can mean anything from {low} to {high} of the wins"
    drawn = pairs.with_columns(
        second=pl.format("+ {}", "second"),
        kind=pl.format("{} pairs", pl.col("kind").str.to_titlecase()),
    )
    return [
        Chart(
            "pairs",
            title,
            dots(
                drawn,
                "first",
                "win_share",
                detail="second",
                reference=1 / run.players,
                group="kind",
                axis="Win share",
            ),
            "Win share when dealt both tickets, with 95% intervals. Half of the games picked the "
            "pairs and the other half measured them.",
        ),
        Table("pairs", "Opening pairs", pairs, SHARES, ("first", "second", "dealt", *SHARES)),
    ]
