"""How far to trust it: the headlines under other bots, and all that is needed to check them."""

from collections.abc import Sequence

import polars as pl

from sfsim.editions.toml_files import toml_line
from sfsim.lab.balance.study import PLACEMENT, Study
from sfsim.report.balance.chapter import EFFECT_AXIS, Headline, bots_of
from sfsim.report.charts import dots
from sfsim.report.page import (
    Block,
    Bullets,
    Chart,
    Note,
    Section,
    Table,
    how_to_make_again,
)
from sfsim.report.units import POINTS
from sfsim.runs.stored import StoredRun
from sfsim.stats.effects import Verdict, check_again
from sfsim.stats.estimates import FEWEST_UNITS, PRACTICAL_SHARE
from sfsim.text.wording import counted, listed

_EFFECT = ("effect", "low", "high")
_FOUND = "the finding"
_METHOD = (
    "Findings belong to the bots that played: people may play otherwise. Intervals are 95%, and "
    "the independent unit is the deal. An estimate is flagged if it survives Holm's correction "
    f"over its table, differs by over {PRACTICAL_SHARE * 100:g} percentage point, and rests on at "
    f"least {FEWEST_UNITS} deals."
)


def trust(study: Study, headlines: Sequence[Headline], command: str) -> Section:
    blocks = [*_again(study, headlines), Note(_METHOD)]
    if study.edition.doubts:
        blocks += ["These doubts hang over the edition's data:", Bullets(study.edition.doubts)]
    blocks += [
        Note(f"Partial: {run.folder.name} has {run.games:,} of its {run.manifest.games:,} games.")
        for run in study.runs
        if run.is_partial
    ]
    if study.unused:
        names = listed(run.folder.name for run in study.unused)
        blocks.append(Note(f"Not used, since another run answers the same question: {names}."))
    rules = [
        toml_line(*rule).partition(" = ")[::2] for rule in study.lead.given_edition.rules.items()
    ]
    blocks += [
        Table("runs", "The games behind this page", pl.DataFrame(map(_describe, study.runs))),
        Table("rules", "The rules as played", pl.DataFrame(rules, ["rule", "value"], orient="row")),
        *how_to_make_again(command),
    ]
    return Section("How far to trust it", blocks)


def _describe(run: StoredRun) -> dict[str, object]:
    placement = {"placement": run.edition.rules[PLACEMENT]} if run.edition.has_souvenirs else {}
    return {
        "run": run.folder.resolve().name,
        "bots": run.lineup.describe(),
        **placement,
        "games": run.games,
        "seed": str(run.seed),
        "version": run.manifest.package_version,
        "signature": run.manifest.signature,
    }


def _again(study: Study, headlines: Sequence[Headline]) -> list[Block]:
    if not study.witnesses:
        reason = (
            f"These findings were not checked under other bots than {bots_of(study.lead)}: that "
            "takes a run of each at the same table size. sfsim balance plays them."
        )
        return [Note(reason)]
    rows = [row for headline in headlines for row in _check(study, headline)]
    if not rows:
        return [Note(f"Under other bots: {Verdict.TOO_FEW}.")]
    frame = pl.DataFrame(rows, schema_overrides=dict.fromkeys(_EFFECT, pl.Float64))
    checks = frame.filter(pl.col("verdict") != _FOUND)
    claims = checks.partition_by("claim")
    held = sum((claim["verdict"] == Verdict.HOLDS).all() for claim in claims)
    bots = listed(checks["bots"].unique(maintain_order=True))
    drawn = frame.with_columns(
        name=pl.format("{}: {}", "bots", "verdict"),
        flagged=pl.col("verdict").is_in([_FOUND, Verdict.HOLDS]),
    )
    blocks: list[Block] = [
        Chart(
            "trust",
            f"{held} of {counted(len(claims), 'headline')} hold again under {bots}",
            dots(
                drawn, "name", "effect", unit=POINTS, reference=0, group="claim", axis=EFFECT_AXIS
            ),
            "Each headline's effect, measured again on other deals, with 95% intervals. It holds "
            "if the effect is there again, on the same side and over a point. It does not if that "
            "is ruled out.",
        ),
        Table("trust", "The headlines again", frame, units=dict.fromkeys(_EFFECT, POINTS)),
    ]
    return blocks


def _check(study: Study, headline: Headline) -> list[dict[str, object]]:
    if headline.measure is None or (found := headline.measure(study)) is None:
        return []
    outcomes = [(study, found, _FOUND)] + [
        (other, again, check_again(found, again).value)
        for other, again in ((other, headline.measure(other)) for other in study.witnesses)
    ]
    return [
        {
            "claim": headline.claim,
            "bots": bots_of(other.lead),
            "verdict": verdict,
            "deals": effect.units if effect else 0,
            "effect": effect and effect.size,
            "low": effect and effect.low,
            "high": effect and effect.high,
        }
        for other, effect, verdict in outcomes
    ]
