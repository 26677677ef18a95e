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
WHOLE, AXIS = report.Unit(100, 0, "%"), "Share of the wins"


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
    """Of the seats, or of the tickets if they were priced."""
    kind = "ticket" if HAS_TICKETS[name] else "seat"
    rows = rows.filter(kind=kind)
    judged = rows.filter(bot=JUDGE)
    does = "evens out" if judged["within"].all() else "narrows the gaps between"
    who = "a player wins, by the ticket dealt," if HAS_TICKETS[name] else "the seats win"
    text = f"{name} {does} the {kind}s."
    for own in judged.partition_by("players", maintain_order=True):
        before, after = (
            " to ".join(map(WHOLE, own[side].drop_nulls().sort()[[0, -1]]))
            for side in ("before", "estimate")
        )
        text += f" With {own['players'][0]} players, {who} {after} of games (printed: {before})."
    unfair = rows.filter(pl.col("bot") != JUDGE, ~pl.col("within"))["bot"].unique(
        maintain_order=True
    )
    return text + f" With {report.listed(unfair)}, some stay unfair." * bool(len(unfair))


def before_and_after(name: str, seats: pl.DataFrame) -> report.Chart:
    judged = seats.filter(bot=JUDGE)
    printed = judged.with_columns(estimate="before", low="before_low", high="before_high")
    sides = pl.concat(
        [
            printed.with_columns(rules=pl.lit("Printed rules")),
            judged.with_columns(rules=pl.lit(name)),
        ]
    )
    drawing = report.dots(
        sides, "seat", "estimate", reference="target", group="table", series="rules", axis=AXIS
    )
    caption = f"Played by {JUDGE}, on deals that the search never saw. The line is a fair share."
    title = f"Each seat's wins, under the printed rules and with {name}"
    return report.Chart(f"{name}_before", title, drawing, caption, png=not HAS_TICKETS[name])


def tickets_by_count(name: str, tickets: pl.DataFrame) -> report.Table:
    by_count = tickets.partition_by("players", maintain_order=True)
    shares = [own["estimate"].alias(f"{own['players'][0]} players") for own in by_count]
    shown = by_count[0].select(ticket="label", printed="points_before", points="points")
    return report.Table(
        f"{name}_tickets",
        f"Each ticket's new value, and how often whoever is dealt it wins, under {JUDGE}",
        shown.with_columns(shares),
        units=dict.fromkeys((column.name for column in shares), WHOLE),
    )


def section(name: str, result: sfsim.FairRules, rows: pl.DataFrame) -> report.Section:
    trades = result.trades()
    seats = rows.filter(kind="seat").with_columns(
        table=pl.format("{} players", "players"),
        seat=pl.format("Seat {}", pl.col("metric").str.extract(r"(\d+)$")),
    )
    chart = report.Chart(
        f"{name}_seats",
        f"Each seat's wins with {name}, by the bot that plays",
        report.dots(
            seats, "seat", "estimate", reference="target", group="table", series="bot", axis=AXIS
        ),
        "On deals that the search never saw. The line is a fair share.",
    )
    misses = dict.fromkeys(rows["bot"], report.Unit(100))
    title = "The trades between simple and fair, with the furthest seat in percentage points"
    shown = rows.select("bot", "players", "label", "points_before", "points", *SHARES, "count")
    judged = shown.filter(bot=JUDGE).drop("bot")
    judged = judged if HAS_TICKETS[name] else judged.drop("points_before", "points")
    details: list[report.Chart | report.Table | report.Note] = [
        chart,
        report.Table(f"{name}_trades", title, trades, units=misses),
        report.Table(name, f"Win shares under {JUDGE}", judged, units=SHARES),
        *map(report.Note, result.notes()),
    ]
    rules = trades.filter(offer="recommended").select(
        pl.format("With {} players: {}", "players", "rules")
    )
    blocks: list[report.Block] = [report.Bullets(rules.to_series().to_list())]
    blocks += [before_and_after(name, seats), *result.verdicts()]
    if HAS_TICKETS[name]:
        blocks.append(tickets_by_count(name, rows.filter(bot=JUDGE, kind="ticket")))
    return report.Section(name, [*blocks, report.Fold(f"{name}, in full", details)])


def main() -> None:
    job = read_job(__file__, __doc__)
    findings, sections, blur = [], [], 0.0
    for name in HAS_TICKETS:
        result = search(name, job)
        rows = result.table().filter(offer="recommended")
        findings.append(finding(name, rows))
        sections.append(section(name, result, rows))
        judged = rows.filter(bot=JUDGE).drop_nulls("before_high")
        blur = max(blur, *(judged["before_high"] - judged["before"]))  # which has fewest games
    job.publish(
        "Which rules make San Francisco fair?",
        f"The built-in variants, as sfsim tune fair found them with {report.introduce(JUDGE)}, in "
        f"every seat. Its shares are good to {100 * blur:.1f} in 100 either way, or better.",
        findings,
        *sections,
    )


if __name__ == "__main__":
    main()
