"""Seats: win share by seat and player count, and the advantage in points."""

from functools import partial

import polars as pl

from sfsim.lab.balance.study import Study
from sfsim.report.balance.chapter import (
    SHARES,
    TOO_FEW,
    Chapter,
    Headline,
    across_tables,
    gap,
    nothing_found,
    source,
    stated,
    table_size,
)
from sfsim.report.charts import dots
from sfsim.report.page import Block, Bullets, Chart, Note, Table
from sfsim.report.units import CHANGE, NUMBER, PERCENT, POINTS
from sfsim.runs.stored import StoredRun
from sfsim.stats.contest import WINS_BY_SEAT
from sfsim.stats.effects import Effect
from sfsim.stats.findings import Row
from sfsim.stats.handicap import HANDICAPS

_HANDICAP = ("handicap", "handicap_low", "handicap_high")
_PINNED = "The line-up is pinned, so a seat cannot be told from its bot: descriptive only."


def seats(study: Study) -> Chapter:
    frame = across_tables(study, partial(_seats, study)).with_columns(
        name=pl.format("Seat {}", "seat"), fair=1 / pl.col("players")
    )
    games = source(*study.by_players)
    blocks: list[Block] = []
    if len(study.by_players) > 1:
        lines = [(table_size(run, study), _verdict(study, run)) for run in study.by_players]
        blocks.append(Bullets([f"With {size}, {verdict}." for size, verdict in lines]))
    if not all(run.lineup.is_even for run in study.by_players):
        blocks.append(Note(_PINNED))
    blocks += [
        Chart(
            "seats",
            _title(study),
            dots(frame, "name", "win_share", reference="fair", group="table", axis="Win share"),
            f"Win share by seat, with 95% intervals. The line is the fair share; a filled dot "
            f"is surely off it, and by over a point. {games}",
            png=True,
        ),
        Chart(
            "handicap",
            _handicap_title(study),
            dots(
                frame,
                "name",
                "handicap",
                low="handicap_low",
                high="handicap_high",
                unit=CHANGE,
                reference=0,
                group="table",
                axis="Points of score",
            ),
            "The points that one seat could give up, or would need, to win just its fair share. "
            "The same games are scored again, so the bots do not adapt.",
        ),
        Table(
            "seats",
            "Win share and handicap by seat",
            frame.drop("table", "name", "p_value"),
            SHARES,
            ("players", "seat", "games", *SHARES, "effect", "flagged", *_HANDICAP),
            {"effect": POINTS, **dict.fromkeys(_HANDICAP, CHANGE)},
        ),
    ]
    return Chapter("Seats", blocks, [_headline(study)])


def _seats(study: Study, run: StoredRun) -> pl.DataFrame:
    shares = study.once(WINS_BY_SEAT, run).rename({"count": "games"})
    return shares.join(study.once(HANDICAPS, run), "seat", maintain_order="left")


def _most_uneven(study: Study, run: StoredRun) -> Row:
    """The favoured seat or, if none surely is, the seat furthest from fair."""
    is_favoured = pl.col("flagged") & (pl.col("effect") > 0)
    order = is_favoured, pl.col("flagged"), pl.col("effect").abs()
    return _seats(study, run).sort(order, descending=True).row(0, named=True)


def _verdict(study: Study, run: StoredRun) -> str:
    judged, row = _seats(study, run), _most_uneven(study, run)
    if not row["flagged"]:
        found = nothing_found(judged, "win_share", "a seat's fair share")
        return f"there {'are' if found == TOO_FEW else 'is'} {found}"
    verdict = (
        f"seat {row['seat']} wins {PERCENT.estimate(row, 'win_share')} of games, "
        f"{gap(row['effect'])} than its fair {PERCENT(1 / run.players)}"
    )
    last = judged.sort("effect").row(0, named=True)
    if last["flagged"] and last["seat"] != row["seat"] and run.players > 2:
        verdict += f"; seat {last['seat']} wins {PERCENT.estimate(last, 'win_share')}"
    return verdict


def _title(study: Study) -> str:
    run, row = study.lead, _most_uneven(study, study.lead)
    if not row["flagged"]:
        found = nothing_found(study.once(WINS_BY_SEAT), "win_share")
        return f"Seats with {run.players} players: {found}"
    return (
        f"With {run.players} players, seat {row['seat']} wins {PERCENT(row['win_share'])} of "
        f"games where {PERCENT(1 / run.players)} would be fair"
    )


def _handicap_title(study: Study) -> str:
    run, row = study.lead, _most_uneven(study, study.lead)
    if row["handicap"] is None or not row["flagged"]:
        return stated(run, "Handicaps", "No seat surely needs a handicap")
    side = "head start" if row["handicap"] > 0 else "handicap"
    size = NUMBER(abs(row["handicap"]))
    return f"With {run.players} players, seat {row['seat']} is worth a {side} of {size} points"


def _headline(study: Study) -> Headline:
    run, row = study.lead, _most_uneven(study, study.lead)
    sentence = f"With {run.players} players, {_verdict(study, run)}."
    claim = f"Seat {row['seat']} is near its fair share"
    if row["flagged"]:
        claim = f"Seat {row['seat']} wins {'more' if row['effect'] > 0 else 'less'} than its share"
        sentence += f" In points of score, seat {row['seat']} is worth "
        sentence += f"{CHANGE.estimate(row, 'handicap')}."
    if not run.lineup.is_even:
        sentence += f" {_PINNED}"

    def measure(other: Study) -> Effect | None:
        return Effect.of(other.once(WINS_BY_SEAT).filter(seat=row["seat"]), "win_share")

    return Headline(sentence, claim, measure, rank=0)
