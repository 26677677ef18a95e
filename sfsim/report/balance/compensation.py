"""Souvenirs, first part: does placing the spare stacks make up for the placers' seats?"""

import polars as pl

from sfsim.lab.balance.study import CONTROLS, PLACEMENT, Study
from sfsim.report.balance.chapter import (
    SHARES,
    TOO_FEW,
    Chapter,
    Headline,
    source,
    table_size,
)
from sfsim.report.charts import dots
from sfsim.report.page import Block, Bullets, Chart, Note, Table
from sfsim.report.units import PERCENT, POINTS
from sfsim.runs.stored import StoredRun
from sfsim.stats.compensation import Balance, compensation, placer_seats
from sfsim.stats.effects import Effect
from sfsim.stats.findings import Row
from sfsim.stats.souvenirs import has_placements
from sfsim.text.wording import listed

TITLE = "Souvenirs"
_GAIN = ("gain", "gain_low", "gain_high")
_PLACEMENTS = {"none": "No spare stacks", "random": "Placed by chance"}
_OTHERWISE = {"none": "no spare stacks", "random": "chance placement"}
_VERBS = {
    Balance.UNDER: "under-compensates",
    Balance.OVER: "over-compensates",
    Balance.EXACT: "compensates to within a point",
    Balance.UNCLEAR: "neither surely under- nor over-compensates",
}


def compensating(study: Study) -> Chapter:
    if study.edition.rules[PLACEMENT] in CONTROLS:
        reason = (
            "Nobody chooses where a spare stack goes under these rules, so it compensates nobody."
        )
        return Chapter(TITLE, [Note(reason)])
    runs = [experiment[0] for experiment in experiments(study)]
    if not runs and _everyone_places(study.lead):
        reason = (
            "Every seat places a spare stack, so the placers' joint share says nothing. To see "
            f"what each seat gains by it, use sfsim compare with --set {PLACEMENT}=none."
        )
        return Chapter(TITLE, [Note(reason)])
    if not runs:
        reason = (
            "Whether placing the spare stacks makes up for going late is left out: that takes the "
            f"same games with --set {PLACEMENT}=random or none. sfsim balance plays them."
        )
        return Chapter(TITLE, [Note(reason)])
    frame = compensation(experiments(study), study.results)
    verdicts = {run: _verdict(run, frame.filter(players=run.players)) for run in runs}
    headings = {run.players: f"{table_size(run, study)}: {_placers(run)}" for run in runs}
    drawn = (
        frame.reverse()
        .sort("players", maintain_order=True)
        .with_columns(
            table=pl.col("players").replace_strict(headings),
            name=pl.col("placement").replace_strict(_PLACEMENTS, default="Placed by choice"),
        )
    )
    blocks: list[Block] = [
        "The rules let some seats place the spare souvenir stacks, in theory to make up for their "
        "place in the turn order. To test that, the same deals are played with the choice taken "
        "away.",
        Bullets([f"With {table_size(run, study)}, {verdicts[run]}" for run in runs]),
        Chart(
            "compensation",
            _title(frame.filter(~pl.col("placement").is_in(CONTROLS))),
            dots(drawn, "name", "win_share", reference="fair", group="table", axis="Win share"),
            "The joint win share of the seats that place the spare stacks, with 95% intervals. The "
            "line is their fair share. "
            + source(*runs, *(other for run in runs for other in study.controls(run))),
            png=True,
        ),
        Table(
            "compensation",
            "The placers' win share, and what choosing gains over each other rule",
            frame,
            (*SHARES, "fair"),
            ("players", "placement", "games", "fair", *SHARES, *_GAIN),
            dict.fromkeys(_GAIN, POINTS),
        ),
    ]
    if study.lead not in runs:
        return Chapter(TITLE, blocks)
    lead = frame.filter(players=study.lead.players).row(0, named=True)
    return Chapter(TITLE, blocks, [_headline(study, lead, verdicts[study.lead])])


def experiments(study: Study) -> list[list[StoredRun]]:
    """At each player count that has them, a run in which seats choose, and then its controls."""
    if study.edition.rules.get(PLACEMENT) in CONTROLS:
        return []
    chosen = (run for run in study.by_players if run.edition.rules.get(PLACEMENT) not in CONTROLS)
    found = ([run, *study.controls(run)] for run in chosen if has_placements(run))
    return [runs for runs in found if len(runs) > 1 and not _everyone_places(runs[0])]


def _everyone_places(run: StoredRun) -> bool:
    return len(set(run.edition.rules["spare_stack_seats"])) == run.players


def _placers(run: StoredRun) -> str:
    seats = placer_seats(run)
    return f"seat{'s' * (len(seats) > 1)} {listed(seats)}"


def _verdict(run: StoredRun, rows: pl.DataFrame) -> str:
    chosen, *others = rows.to_dicts()
    if chosen["p_holm"] is None:
        return f"there are {TOO_FEW} what placing the spare stacks does."
    gains = [
        f"{POINTS.estimate(row, 'gain')}{' percentage points' * (row is others[0])} against "
        f"{_OTHERWISE[row['placement']]}"
        for row in others
    ]
    return (
        f"placing the spare stacks {_VERBS[chosen['balance']]}: it leaves {_placers(run)} with "
        f"{PERCENT.estimate(chosen, 'win_share')} of the wins, where "
        f"{PERCENT(chosen['fair'])} is fair. The choice is worth {listed(gains)}."
    )


def _title(chosen: pl.DataFrame) -> str:
    if chosen["p_holm"].is_null().all():
        return f"Placing the stacks: {TOO_FEW}"
    verdicts = [
        f"{_VERBS[rows['balance'][0]]} with {listed(rows['players'])} players"
        for rows in chosen.partition_by("balance")
    ]
    return f"Placing the souvenir stacks {', and '.join(verdicts)}"


def _headline(study: Study, lead: Row, verdict: str) -> Headline:
    def measure(other: Study) -> Effect | None:
        if not has_placements(other.lead):
            return None
        return Effect.of(compensation([[other.lead]], other.results), "win_share")

    sentence = f"With {study.lead.players} players, {verdict}"
    return Headline(sentence, f"Placing the stacks {_VERBS[lead['balance']]}", measure, rank=1)
