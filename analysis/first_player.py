"""Does going first help? Seat 1's edge in every edition, at every player count."""

import polars as pl
from publishing import SEED, read_job

import sfsim
from sfsim import report
from sfsim.report import PERCENT, POINTS

GAMES = {
    "san_francisco": 100_000,
    "new_york": 60_000,
    "london": 60_000,
    "usa": 25_000,
    "card_game": 50_000,
}


def seats(edition: str, games: int) -> pl.DataFrame:
    """Every seat's win share, at each player count that the edition allows."""
    usual = sfsim.simulate(games, edition=edition, seed=SEED, tables=[])
    runs = [
        usual
        if players == usual.players
        else sfsim.simulate(games, edition=edition, players=players, seed=SEED, tables=[])
        for players in usual.edition.rules["players"]
    ]
    return pl.concat(
        run.stats("seats").select(
            pl.lit(run.edition.name).alias("edition"), pl.lit(run.players).alias("players"), "*"
        )
        for run in runs
    )


def main() -> None:
    job = read_job(__file__, __doc__)
    table = pl.concat(seats(edition, job.games(games)) for edition, games in GAMES.items())
    first = table.filter(seat=1).with_columns(
        (pl.col("low", "high") - 1 / pl.col("players")).name.prefix("effect_"),
        name=pl.format("{} players", "players"),
    )
    ahead = first.filter("flagged", pl.col("effect") > 0)
    behind = first.filter("flagged", pl.col("effect") < 0)
    title = f"Seat 1 wins more than its share in {len(ahead)} of {len(first)} set-ups"
    findings = [f"{title}, and less in {len(behind)}."]
    for word, row in zip(("best", "worst"), first.sort("effect")[[-1, 0]].to_dicts(), strict=True):
        findings.append(
            f"It does {word} in {row['edition']} with {row['players']} players: it wins "
            f"{PERCENT.estimate(row, 'win_share')} of games, where {PERCENT(1 / row['players'])} "
            "is fair."
        )
    chart = report.dots(
        first,
        "name",
        "effect",
        low="effect_low",
        high="effect_high",
        unit=POINTS,
        reference=0,
        group="edition",
        axis="Percentage points above the fair share",
    )
    caption = "Seat 1's win share less the fair share, with 95% intervals. Every seat is expert."
    shares = ("win_share", "low", "high")
    shown = ("edition", "players", "seat", "games", *shares, "flagged")
    blocks: list[report.Block] = [
        report.Chart("first-player", title, chart, caption, png=True),
        report.Table("seats", "Win share by seat", table, shares, shown),
    ]
    job.publish(
        "Does going first help?",
        "The same bot, expert, plays every seat, so the seat alone makes the difference.",
        findings,
        report.Section("Seat 1 in every edition", blocks),
    )


if __name__ == "__main__":
    main()
