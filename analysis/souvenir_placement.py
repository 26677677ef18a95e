"""What is the right to place a spare souvenir stack worth, and where should the stack go?"""

import math
from typing import Any

import polars as pl
from phrases import (
    BARS,
    BOTS,
    FEWEST_GAMES,
    SHARE,
    WINS,
    played_by,
    precision,
    sentence,
    sentences,
    spelt,
    too_few,
    whether_it_holds,
)
from publishing import SEED, read_job

import sfsim
from sfsim import report
from sfsim.report import COUNT, POINTS

PAIRED_GAMES, RANDOM_GAMES = 25_000, 60_000
COUNTS, PLAYERS = (2, 3, 4), 4
BY_CHANCE = {"souvenir_placement": "random"}
NEARLY_FAIR = 0.01
GAINED = "The last player's wins gained in 100 games"


def choosing(bot: str, games: int) -> pl.DataFrame:
    """The same deals with the stacks placed by chance, then by the late seats."""
    found = sfsim.compare(baseline=BY_CHANCE, players=[*COUNTS], bots=bot, games=games, seed=SEED)
    return (
        found.table()
        .filter(pl.col("metric").str.starts_with("win_share_seat_"))
        .select(
            *("players", "games", "difference", "low", "high"),
            bot=pl.lit(bot),
            seat=pl.col("metric").str.extract(r"(\d+)$").cast(int),
            by_chance="baseline",
            by_choice="variant",
            by_choice_low="variant_low",
            by_choice_high="variant_high",
            flagged="changed",
        )
    )


def what_choosing_does(row: dict[str, Any]) -> str:
    if not row["flagged"]:
        return "makes no sure difference to the last player"
    if row["difference"] < 0:
        return "hurts the last player"
    if row["by_choice_high"] < 1 / row["players"] - NEARLY_FAIR:
        return "helps the last player, but not enough"
    if row["by_choice_low"] > 1 / row["players"] + NEARLY_FAIR:
        return "helps the last player too much"
    return "brings the last player to about a fair share"


def worth_of_choosing(last: pl.DataFrame) -> report.Finding:
    row = last.row(0, named=True)
    return report.Finding(
        f"With {spelt(row['players'])} players, placing souvenirs {what_choosing_does(row)}.",
        sentences(
            f"That player wins {SHARE(row['by_chance'])} of games when chance places the spare "
            f"stacks, and {SHARE(row['by_choice'])} when the players do.",
            f"Fair would be {SHARE(1 / row['players'])}.",
            whether_it_holds({r["bot"]: f"it {what_choosing_does(r)}" for r in last.to_dicts()}),
        ),
    )


def by_chance(games: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Places and distances. Chance places the stacks here, which makes each an experiment."""
    tables = ["placements", "tickets"]
    runs = {
        bot: sfsim.simulate(
            games, players=PLAYERS, bots=bot, rules=BY_CHANCE, seed=SEED, tables=tables
        )
        for bot in BOTS
    }
    places, distances = (
        pl.concat(
            run.stats("souvenirs", by=by).with_columns(bot=pl.lit(bot)) for bot, run in runs.items()
        )
        .filter(pl.col("placed") >= max(FEWEST_GAMES, games / 25), seat=PLAYERS)
        .with_columns(low="effect_low", high="effect_high")
        for by in (None, "distance")
    )
    return places, distances


def best_distance(distances: pl.DataFrame) -> report.Finding:
    def verdict(rows: pl.DataFrame) -> str:
        best = rows.sort("effect").row(-1, named=True)
        if not best["flagged"] or best["effect"] < 0:
            return "no distance from your tickets is surely best for the stack"
        if best["distance"]:
            return f"put the stack {best['distance']} spaces from your tickets"
        return "put the stack on an end of one of your own tickets"

    verdicts = {rows["bot"][0]: verdict(rows) for rows in distances.partition_by("bot")}
    if BOTS[0] not in verdicts:
        return too_few("say how near your tickets the stack should go")
    gain = distances.filter(bot=BOTS[0]).sort("effect")["effect"][-1]
    return report.Finding(
        sentence(verdicts[BOTS[0]]),
        sentences(
            f"At best, the last of {spelt(PLAYERS)} players wins {WINS(gain)} more games in 100 "
            "than with a place picked by chance.",
            whether_it_holds(verdicts),
        ),
    )


def best_place(places: pl.DataFrame) -> report.Finding:
    def verdict(rows: pl.DataFrame) -> str:
        good = rows.filter("flagged", pl.col("effect") > 0)["location"]
        if good.is_empty():
            return "no place is surely better than average"
        return f"it pays to pick {' or '.join(good)}"

    verdicts = {rows["bot"][0]: verdict(rows) for rows in places.partition_by("bot")}
    if BOTS[0] not in verdicts:
        return too_few("compare the places")
    bound = places.filter(bot=BOTS[0]).select(pl.max_horizontal("high", -pl.col("low")).max())
    return report.Finding(
        f"Tickets aside, {verdicts[BOTS[0]]}.",
        sentences(
            f"No place gains or loses more than {math.ceil(bound.item() * 100)} wins in 100 games.",
            whether_it_holds(verdicts),
        ),
    )


def choosing_section(seats: pl.DataFrame, games: int) -> report.Section:
    last = seats.filter(pl.col("seat") == pl.col("players"))
    named = last.with_columns(name=pl.format("{} players", "players"))
    chart = report.Chart(
        "choosing",
        "What the last player gains when players, and not chance, place the stacks",
        report.dots(
            named, "name", "difference", unit=POINTS, reference=0, series="bot", axis=GAINED
        ),
        f"The same {games:,} deals both ways. {BARS}",
    )
    changed = ("difference", "low", "high")
    table = report.Table(
        "choosing",
        "Win share by seat, and the difference in wins in 100 games",
        seats,
        ("by_chance", "by_choice"),
        ("bot", "players", "seat", "by_chance", "by_choice", *changed),
        dict.fromkeys(changed, POINTS),
        key=("bot", "players", "seat", "difference"),
    )
    return report.Section("What choosing is worth", [chart, report.Fold("Every seat", [table])])


def placing_section(places: pl.DataFrame, distances: pl.DataFrame, games: int) -> report.Section:
    caption = f"Chance placed the stacks in {games:,} games of {spelt(PLAYERS)} players."
    by_distance = report.curves(
        distances,
        "distance",
        "effect",
        series="bot",
        unit=POINTS,
        x_unit=COUNT,
        axis=GAINED,
        x_axis="Spaces from the nearest end of a kept ticket",
        reference=0,
    )
    by_place = report.dots(
        places.filter(bot=BOTS[0]), "location", "effect", unit=POINTS, reference=0, axis=GAINED
    )
    return report.Section(
        "Where the stack should go",
        [
            report.Chart(
                "distance",
                "What a stack is worth, by its distance from your tickets",
                by_distance,
                f"{caption} Bands show 95% intervals.",
            ),
            report.Chart(
                "places",
                f"What each place is worth to {BOTS[0]}, tickets aside",
                by_place,
                f"{caption} A hollow dot cannot be told from the average. {BARS}",
            ),
        ],
    )


def main() -> None:
    job = read_job(__file__, __doc__)
    paired, placed = job.games(PAIRED_GAMES), job.games(RANDOM_GAMES)
    seats = pl.concat(choosing(bot, paired) for bot in BOTS)
    places, distances = by_chance(placed)
    full_table, *smaller = (
        worth_of_choosing(seats.filter(players=count, seat=count)) for count in COUNTS[::-1]
    )
    gains = pl.concat(frame["low", "high"] for frame in (seats, places, distances))
    job.publish(
        "Does placing the souvenirs matter?",
        sentences("San Francisco.", played_by(BOTS), precision(gains, "Shares and gains")),
        [full_table, best_distance(distances), best_place(places), *smaller],
        choosing_section(seats, paired),
        placing_section(places, distances, placed),
    )


if __name__ == "__main__":
    main()
