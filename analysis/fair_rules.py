"""The built-in variants fair_seats and fair_game, with their sheets and networks.

At full scale and without --out it replaces the shipped ones. Otherwise they go beside the report.
"""

from pathlib import Path

import polars as pl
from publishing import REPORTS, SEED, Job, read_job

import sfsim
from sfsim import report
from sfsim.report import PERCENT
from sfsim.storage import write_file

PACKAGE = Path(__file__).parents[1] / "sfsim"
VARIANTS, NETWORKS = PACKAGE / "editions/variant_data", PACKAGE / "bots/board/network/data"
HAS_TICKETS = {"fair_seats": False, "fair_game": True}
SENTENCES = {"fair_seats": 3, "fair_game": 2}  # a table of tickets is enough to remember
JUDGE, TRIAL_GAMES, FEWEST_GAMES = "master", 4000, 200
SHARES = dict.fromkeys(("before", "estimate", "low", "high"), PERCENT)


def search(name: str, job: Job) -> sfsim.FairRules:
    is_shipped = job.scale == 1 and job.out == REPORTS
    variants, networks = (VARIANTS, NETWORKS) if is_shipped else (job.out / "variants",) * 2
    result = sfsim.tune(
        "fair",
        tickets=HAS_TICKETS[name],
        sentences=SENTENCES[name],
        bots=JUDGE,
        games=max(job.games(TRIAL_GAMES), FEWEST_GAMES),
        seed=SEED,
        out=variants / f"{name}.toml",
        overwrite=True,
        progress=True,
    )
    assert isinstance(result, sfsim.FairRules)
    if (network := result.network) is not None:
        write_file(networks / f"{name}.npz", network)
    return result


def finding(name: str, rows: pl.DataFrame) -> str:
    worst = rows.group_by("kind", "bot", maintain_order=True).agg(pl.col("miss").abs().max() * 100)

    def misses(kind: str) -> str:
        found = worst.filter(kind=kind).select("miss", "bot").rows()
        return report.listed(f"{miss:.1f} under {bot}" for miss, bot in found)

    text = (
        f"With {name}, no seat is further from a fair share of the wins than {misses('seat')}, in "
        "percentage points."
    )
    return text + f" The furthest ticket is off by {misses('ticket')}." * HAS_TICKETS[name]


def section(name: str, result: sfsim.FairRules, rows: pl.DataFrame) -> report.Section:
    trades = result.trades()
    seats = rows.filter(kind="seat").select(
        "bot",
        "estimate",
        "low",
        "high",
        "target",
        table=pl.format("{} players", "players"),
        seat=pl.format("Seat {}", pl.col("metric").str.extract(r"(\d+)$")),
    )
    chart = report.Chart(
        f"{name}_seats",
        f"Each seat's win share with {name}",
        report.dots(
            seats, "seat", "estimate", unit=PERCENT, reference="target", group="table", series="bot"
        ),
        "On deals that the search never saw. The line is the fair share.",
    )
    misses = dict.fromkeys(rows["bot"], report.Unit(100))
    title = "The trades between simple and fair, with the furthest seat in percentage points"
    shown = rows.select("bot", "players", "label", "points_before", "points", *SHARES, "count")
    judged = shown.filter(bot=JUDGE).drop("bot")
    judged = judged if HAS_TICKETS[name] else judged.drop("points_before", "points")
    blocks: list[report.Block] = [*result.verdicts(), chart]
    blocks.append(report.Table(f"{name}_trades", title, trades, units=misses))
    blocks.append(report.Table(name, f"Win shares under {JUDGE}", judged, units=SHARES))
    return report.Section(name, [*blocks, *map(report.Note, result.notes())])


def main() -> None:
    job = read_job(__file__, __doc__)
    findings, sections = [], []
    for name in HAS_TICKETS:
        result = search(name, job)
        rows = result.table().filter(offer="recommended")
        findings.append(finding(name, rows))
        sections.append(section(name, result, rows))
    job.publish(
        "Which rules make San Francisco fair?",
        f"The built-in variants, as sfsim tune fair found them with {JUDGE} in every seat.",
        findings,
        *sections,
    )


if __name__ == "__main__":
    main()
