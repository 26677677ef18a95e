"""Some of The Card Game's rules are assumed, or seen only in code. Does any change a finding?"""

from typing import Any

import polars as pl
from publishing import SEED, read_job
from scipy import stats

import sfsim
from sfsim import report
from sfsim.report import POINTS

GAMES, COUNTS = 40_000, (2, 4)
BLOCKS = 50  # each block of deals gives one paired difference, and their scatter the interval
OTHER_READINGS: list[tuple[str, Any]] = [
    ("hand_limit", 10),
    ("wilds_advance", "last"),
    ("suit_coloured_cards", 2),
    ("robber_wilds_count", False),
    ("robbed_wilds", "returned"),
    ("trio_wilds", 1),
    ("rejected_tickets", "shuffled"),
    ("rejected_tickets", "removed"),
    ("last_lap", "others"),
    ("closing_advances", 1),
    ("stall_laps", 1),
    ("completed_tickets", "kept_out"),
    ("early_tickets_count", False),
    ("two_city_tickets", "dearer"),
    ("tied_cities", "split"),
    ("city_min_tickets", 2),
    ("tie_break", "none"),
]
# The least change that matters: a percentage point, a turn, a robbery.
PRACTICAL = {
    "seat 1's win share": 0.01,
    "the best ticket's win share": 0.01,
    "the worst ticket's win share": 0.01,
    "the best city's win share": 0.01,
    "turns a game": 1,
    "robberies a game": 1,
}


def play(players: int, games: int, seed: int, **rules: Any) -> sfsim.Run:
    tables = ["tickets", "cities"]
    return sfsim.simulate(
        games, edition="card_game", players=players, rules=rules, seed=seed, tables=tables
    )


def findings_by_block(run: sfsim.Run, best: int, worst: int, city: str) -> pl.DataFrame:
    """Each finding's `value` in each block of deals. Tickets and the city count when dealt."""
    seats = run.table("players")
    dealt = run.scan("tickets").filter(turn=0).collect().join(seats, ["game", "seat"])
    to_city = dealt.filter((pl.col("from") == city) | (pl.col("to") == city))
    values = [
        (seats.filter(seat=1), "win_share"),
        (dealt.filter(ticket=best), "win_share"),
        (dealt.filter(ticket=worst), "win_share"),
        (to_city.unique(["game", "seat"]), "win_share"),
        (run.table("games"), "turns"),
        (seats.group_by("game").agg(pl.col("robberies").sum()), "robberies"),
    ]
    return pl.concat(
        rows.group_by(block=pl.col("game") % BLOCKS)
        .agg(value=pl.col(column).cast(pl.Float64).mean())
        .with_columns(finding=pl.lit(finding))
        for finding, (rows, column) in zip(PRACTICAL, values, strict=True)
    )


def changes(players: int, games: int) -> tuple[str, pl.DataFrame]:
    """What was picked, and how each finding changes under each other reading."""
    scout = play(players, games, SEED + 1)  # picks on other deals than those that measure
    best, worst = scout.stats("tickets").drop_nulls("win_share_dealt")[[0, -1]].to_dicts()
    city = scout.stats("cities")["city"][0]
    picks = best["ticket"], worst["ticket"], city
    standard = findings_by_block(play(players, games, SEED), *picks)
    rows = []
    for key, value in OTHER_READINGS:
        other = findings_by_block(play(players, games, SEED, **{key: value}), *picks)
        both = standard.join(other, ["finding", "block"]).sort("block")
        for finding in PRACTICAL:
            before, after = both.filter(finding=finding)["value", "value_right"]
            row = {"players": players, "rule": f"{key} = {value}".lower(), "finding": finding}
            rows.append(row | paired_difference(before, after))
    picked = (
        f"With {players} players the best ticket is {best['from']} – {best['to']}, the worst is "
        f"{worst['from']} – {worst['to']}, and the best city is {city}."
    )
    return picked, pl.DataFrame(rows)


def paired_difference(before: pl.Series, after: pl.Series) -> dict[str, Any]:
    gaps = (after - before).to_numpy()
    change, error, student = gaps.mean(), stats.sem(gaps), stats.t(len(gaps) - 1)
    reach = student.ppf(0.975) * error
    return {
        "standard": before.mean(),
        "other": after.mean(),
        "change": change,
        "low": change - reach,
        "high": change + reach,
        "p_value": 2 * student.sf(abs(change) / error) if error else float(change == 0),
    }


def describe(row: dict[str, Any]) -> str:
    unit = report.PERCENT if "share" in row["finding"] else report.NUMBER
    return (
        f"{row['finding']} from {unit(row['standard'])} to {unit(row['other'])} "
        f"({row['players']} players)"
    )


def main() -> None:
    job = read_job(__file__, __doc__)
    picked, frames = zip(*(changes(count, job.games(GAMES)) for count in COUNTS), strict=True)
    is_sure = pl.col("p_value") * pl.len() < 0.05
    is_large = pl.col("change").abs() > pl.col("finding").replace_strict(PRACTICAL)
    table = pl.concat(frames).with_columns(flagged=is_sure & is_large)
    moved = table.filter("flagged")
    shares = table.filter(pl.col("finding").str.contains("share"))
    calm = shares.filter(~pl.col("flagged").any().over("rule"))
    findings = [
        f"{moved['rule'].n_unique()} of {len(OTHER_READINGS)} other readings of the doubtful rules "
        f"surely change a finding, and {shares.filter('flagged')['rule'].n_unique()} of them "
        "change who wins, by seat, ticket or city.",
        *(
            f"{rows['rule'][0]} takes {report.listed(map(describe, rows.to_dicts()))}."
            for rows in moved.partition_by("rule")
        ),
    ]
    if len(calm):
        bound = max(map(abs, (*calm["low"], *calm["high"])))
        findings.append(
            f"Under the {calm['rule'].n_unique()} readings that do not surely change who wins, no "
            f"win share moves by more than {bound * 100:.1f} percentage points."
        )
    first = shares.filter(finding="seat 1's win share").with_columns(
        table=pl.format("{} players", "players")
    )
    chart = report.Chart(
        "seat-1",
        f"{first.filter('flagged')['rule'].n_unique()} of {len(OTHER_READINGS)} other readings "
        "surely change the first player's chances",
        report.dots(first, "rule", "change", unit=POINTS, reference=0, series="table"),
        "The change in seat 1's win share, in percentage points, with 95% intervals.",
    )
    method = report.Note(
        "A change counts if it survives Bonferroni's correction over the whole table, and is over "
        "a percentage point, a turn or a robbery. Tickets and cities count when dealt at the "
        f"opening. {' '.join(picked)} The bots were not trained again for each rule."
    )
    figures = dict.fromkeys(("standard", "other", "change", "low", "high"), report.Unit(decimals=3))
    ordered = table.sort("flagged", descending=True, maintain_order=True)
    shown = ("players", "rule", "finding", *figures, "flagged")
    everything = report.Table("changes", "Every change", ordered, shown=shown, units=figures)
    job.publish(
        "Do The Card Game's doubtful rules matter?",
        f"Each reading plays the same {job.games(GAMES):,} deals, with expert in every seat.",
        findings,
        report.Section("Rule by rule", [chart, method, everything]),
    )


if __name__ == "__main__":
    main()
