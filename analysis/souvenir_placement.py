"""What is the right to place a spare souvenir stack worth, and where should the stack go?"""

import polars as pl
from publishing import SEED, Job, read_job

import sfsim
from sfsim import report
from sfsim.report import COUNT, PERCENT, POINTS

PAIRED_GAMES, RANDOM_GAMES = 100_000, 300_000
BY_CHANCE = {"souvenir_placement": "random"}


def worth_of_choosing(job: Job) -> tuple[list[str], report.Section]:
    """The same deals with the stacks placed by chance, then by the late seats."""
    games = job.games(PAIRED_GAMES)
    changes = sfsim.compare(baseline=BY_CHANCE, players=[2, 3, 4], games=games, seed=SEED).table()
    seats = changes.filter(pl.col("metric").str.starts_with("win_share_seat_")).select(
        "players",
        "games",
        *("difference", "low", "high"),
        seat=pl.col("metric").str.extract(r"(\d+)$").cast(int),
        by_chance="baseline",
        by_choice="variant",
        flagged="changed",
    )
    last = seats.filter(pl.col("seat") == pl.col("players"))
    findings = [
        f"With {row['players']} players, the late seats' choice moves the last seat from "
        f"{PERCENT(row['by_chance'])} of the wins to {PERCENT(row['by_choice'])}: "
        f"{POINTS.estimate(row, 'difference')} percentage points. "
        f"{PERCENT(1 / row['players'])} is fair."
        for row in last.to_dicts()
    ]
    least, most = last["difference"].sort()[[0, -1]]
    named = seats.with_columns(
        name=pl.format("Seat {}", "seat"), table=pl.format("{} players", "players")
    )
    chart = report.Chart(
        "choosing",
        f"Choosing is worth {POINTS(least)} to {POINTS(most)} percentage points to the last seat",
        report.dots(named, "name", "difference", unit=POINTS, reference=0, group="table"),
        f"Win share when the late seats choose, less that when chance does, on {games:,} deals.",
    )
    changed = ("difference", "low", "high")
    table = report.Table(
        "choosing",
        "Win share by seat",
        seats,
        ("by_chance", "by_choice"),
        ("players", "seat", "by_chance", "by_choice", *changed),
        dict.fromkeys(changed, POINTS),
    )
    return findings, report.Section("What choosing is worth", [chart, table])


def where_to_place(job: Job) -> tuple[list[str], report.Section]:
    """Chance places the stacks here, which makes every place and distance an experiment."""
    tables = ["placements", "tickets"]
    run = sfsim.simulate(job.games(RANDOM_GAMES), rules=BY_CHANCE, seed=SEED, tables=tables)
    places, distances = (
        run.stats("souvenirs", by=by)
        .filter(pl.col("placed") > 0, seat=run.players)
        .with_columns(low="effect_low", high="effect_high")
        for by in (None, "distance")
    )
    distances = distances.filter(pl.col("placed") >= run.games / 50)
    near, far = distances[[0, -1]].to_dicts()
    best, worst = places[[0, -1]].to_dicts()
    findings = [
        f"With {run.players} players, a stack {near['distance']} spaces from an end of the last "
        f"seat's tickets changes its win share by {POINTS.estimate(near, 'effect')} percentage "
        f"points against a random place, and one {far['distance']} spaces away by "
        f"{POINTS.estimate(far, 'effect')}.",
        f"Whatever the tickets, places run from {best['location']} at "
        f"{POINTS.estimate(best, 'effect')} to {worst['location']} at "
        f"{POINTS.estimate(worst, 'effect')}; {places['flagged'].sum()} of {len(places)} surely "
        "differ from the average, and by over a point.",
    ]
    bound = max(places["high"].to_numpy().max(), -places["low"].to_numpy().min())
    caption = f"Percentage points of the last seat's win share, in {run.games:,} games."
    axis = "Spaces from the nearest end of a kept ticket"
    blocks: list[report.Block] = [
        report.Chart(
            "distance",
            f"A stack at the placer's own tickets is worth {POINTS(near['effect'])} points",
            report.curves(
                distances, "distance", "effect", unit=POINTS, x_unit=COUNT, x_axis=axis, reference=0
            ),
            caption,
        ),
        report.Chart(
            "places",
            f"By itself, no place is more than {bound * 100:.1f} points from the average",
            report.dots(places, "location", "effect", unit=POINTS, reference=0),
            caption,
        ),
    ]
    return findings, report.Section("Where the stack should go", blocks)


def main() -> None:
    job = read_job(__file__, __doc__)
    (worth, choosing), (advice, where) = worth_of_choosing(job), where_to_place(job)
    subtitle = "Ticket to Ride: San Francisco, with expert in every seat."
    job.publish("Does placing the souvenirs matter?", subtitle, worth + advice, choosing, where)


if __name__ == "__main__":
    main()
