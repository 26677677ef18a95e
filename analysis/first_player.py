"""Does going first help? The first player's edge in each edition."""

from dataclasses import dataclass
from typing import Any

import polars as pl
from phrases import BARS, BOTS, SHARE, played_by, precision, sentences, spelt, with_other_bots
from publishing import SEED, Job, read_job

import sfsim
from sfsim import report


@dataclass(frozen=True)
class Trial:
    name: str
    counts: tuple[int, ...]
    games: int
    master_games: int  # it is far slower, and does not play The Card Game


EDITIONS = {
    "san_francisco": Trial("San Francisco", (2, 3, 4), 60_000, 60_000),
    "new_york": Trial("New York", (2, 3, 4), 40_000, 10_000),
    "london": Trial("London", (2, 3, 4), 40_000, 10_000),
    "usa": Trial("USA", (2, 4), 40_000, 6_000),
    "usa_1910": Trial("USA 1910 Mega", (2, 4), 15_000, 4_300),
    "europe": Trial("Europe", (2, 4), 15_000, 4_300),
    "card_game": Trial("The Card Game", (2, 3, 4), 40_000, 0),
}
SET_UP = ["edition", "players"]
AHEAD, BEHIND = (pl.col("flagged") & (pl.col("effect") * side > 0) for side in (1, -1))


def seats(job: Job, edition: str, trial: Trial) -> pl.DataFrame:
    games = {bot: trial.master_games if bot == "master" else trial.games for bot in BOTS}
    return pl.concat(
        sfsim.simulate(job.games(n), edition=edition, players=count, bots=bot, seed=SEED, tables=[])
        .stats("seats")
        .select(pl.lit(trial.name).alias("edition"), pl.lit(count).alias("players"), "*")
        .with_columns(bot=pl.lit(bot))
        for count in trial.counts
        for bot, n in games.items()
        if n
    )


def leading(first: pl.DataFrame) -> pl.DataFrame:
    """The strongest bot's row for each set-up."""
    return first.unique(SET_UP, keep="first", maintain_order=True)


def overall(first: pl.DataFrame) -> report.Finding:
    strongest = leading(first)
    ahead, behind = strongest.filter(AHEAD), strongest.filter(BEHIND)
    if len(ahead) == len(strongest):
        lead = "Going first helps in every edition."
    elif len(ahead) > len(behind):
        lead = f"Going first {'usually' if 2 * len(ahead) > len(strongest) else 'sometimes'} helps."
    else:
        lead = "Going first is no sure help."
    turned = first.join(ahead, SET_UP, "semi", maintain_order="left").filter(BEHIND)
    return report.Finding(
        lead,
        sentences(
            f"With the strongest bot, the first player surely wins more than a fair share in "
            f"{len(ahead)} of {len(strongest)} set-ups, and less in {spelt(len(behind))}.",
            *(
                f"With {rows['bot'][0]}, however, going first hurts in "
                f"{report.listed(map(set_up, rows.to_dicts()))}."
                for rows in turned.partition_by("bot")
            ),
        ),
    )


def set_up(row: dict[str, Any]) -> str:
    return f"{row['edition']} with {spelt(row['players'])} players"


def one_set_up(lead: str, row: dict[str, Any], table: pl.DataFrame) -> report.Finding:
    alike = table.filter(edition=row["edition"], players=row["players"])
    last = alike.filter(bot=row["bot"], seat=row["players"])["win_share"].item()
    by_bot = {bot: SHARE(share) for bot, share in alike.filter(seat=1)["bot", "win_share"].rows()}
    return report.Finding(
        lead,
        sentences(
            f"The first player wins {SHARE(row['win_share'])} of games with {row['bot']}, where "
            f"{SHARE(1 / row['players'])} is fair.",
            with_other_bots(by_bot),
            f"The last player wins {SHARE(last)} with {row['bot']}." * (row["players"] > 2),
        ),
    )


def extreme(word: str, row: dict[str, Any], table: pl.DataFrame) -> report.Finding:
    found = one_set_up(f"Going first counts {word} in {set_up(row)}.", row, table)
    reach = (pl.col("high") - pl.col("low")) / 2 + (row["high"] - row["low"]) / 2
    alike = leading(table.filter(seat=1)).filter((pl.col("effect") - row["effect"]).abs() <= reach)
    close = f"It is too close to call against {spelt(len(alike) - 1)} of the other set-ups."
    return report.Finding(found.lead, sentences(found.text, close * (len(alike) > 1)))


def findings(table: pl.DataFrame) -> list[report.Finding]:
    first = table.filter(seat=1)
    strongest = leading(first)
    home = strongest.filter(edition=strongest["edition"][0]).row(-1, named=True)
    least, most = strongest.sort("effect")[[0, -1]].to_dicts()
    gain = home["win_share"] * home["players"]
    return [
        overall(first),
        one_set_up(
            f"In {set_up(home)}, the first wins {gain:.1f} times a fair share.", home, table
        ),
        extreme("most", most, table),
        extreme("least", least, table),
    ]


def main() -> None:
    job = read_job(__file__, __doc__)
    table = pl.concat(seats(job, *each) for each in EDITIONS.items())
    found = findings(table)
    first = table.filter(seat=1).with_columns(
        (pl.col("low", "high") - 1 / pl.col("players")).name.prefix("effect_"),
        name=pl.format("{} players", "players"),
    )
    chart = report.dots(
        first,
        "name",
        "effect",
        low="effect_low",
        high="effect_high",
        unit=report.POINTS,
        reference=0,
        group="edition",
        series="bot",
        axis="The first player's wins in 100 games, above a fair share",
    )
    shares = ("win_share", "low", "high")
    every = [
        report.Table(
            edition,
            trial.name,
            table.filter(edition=trial.name),
            shares,
            ("players", "bot", "seat", "games", *shares),
            key=("players", "bot", "seat", "win_share"),
        )
        for edition, trial in EDITIONS.items()
    ]
    job.publish(
        "Does going first help?",
        sentences(
            played_by(BOTS),
            "One bot takes every seat, so the seat alone makes the difference. In The Card Game, "
            "which master does not play, expert is the strongest.",
            precision(table),
        ),
        found,
        report.Section(
            "The first player in each edition",
            [
                report.Chart(
                    "first-player",
                    "What going first is worth, in each edition",
                    chart,
                    BARS,
                    png=True,
                ),
                report.Fold("Every seat's win share", every),
            ],
        ),
    )


if __name__ == "__main__":
    main()
