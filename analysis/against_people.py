"""Do the bots play USA 1910 Mega as strong people do?"""

from pathlib import Path

import polars as pl
from publishing import SEED, read_job
from scipy import stats

import sfsim
from sfsim import report
from sfsim.report import NUMBER, PRECISE

GAMES, PLAYERS = 5000, 4
BOTS = ("master", "expert", "planner")
PEOPLE = Path(__file__).parent / "published" / "usa_1910_people.csv"
PEOPLES_GAMES = 27
RANGE_IN_SPREADS = 3.997  # the mean range of 27 normal draws (Tippett, Biometrika, 1925)


def people() -> pl.DataFrame:
    """Only means and ranges were published, so the spread is estimated from the range."""
    spread = (pl.col("most") - pl.col("least")) / RANGE_IN_SPREADS
    return pl.read_csv(PEOPLE).with_columns(
        who=pl.lit("people"), games=pl.lit(PEOPLES_GAMES), spread=spread
    )


def by_game(run: sfsim.Run) -> pl.DataFrame:
    """The people's measures for each game. Joint winners are averaged."""
    drawn = run.table("tickets").filter(pl.col("turn") > 0)
    turns = drawn.group_by("game", "seat").agg(ticket_turns=pl.col("turn").n_unique())
    winners = run.table("players").filter(pl.col("win_share") > 0)
    winners = winners.join(turns, ["game", "seat"], "left").with_columns(
        pl.col("ticket_turns").fill_null(0),
        tickets=pl.col("tickets_completed") + pl.col("tickets_failed"),
    )
    measures = ("score", "route_points", "ticket_points", "tickets", "ticket_turns")
    lengths = run.table("games").select("game", turns=pl.col("turns") / PLAYERS)
    return winners.group_by("game").agg(pl.col(measures).mean()).join(lengths, "game").sort("game")


def summary(bot: str, games: pl.DataFrame) -> pl.DataFrame:
    values = games.unpivot(index="game", variable_name="measure").group_by("measure")
    return values.agg(
        who=pl.lit(bot), games=pl.len(), mean=pl.col("value").mean(), spread=pl.col("value").std()
    )


def with_intervals(frame: pl.DataFrame) -> pl.DataFrame:
    error = frame["spread"] / frame["games"].sqrt()
    reach = error * stats.t.ppf(0.975, frame["games"].to_numpy() - 1)
    return frame.with_columns(
        error=error, low=(frame["mean"] - reach).clip(0), high=frame["mean"] + reach
    )


def differences(everyone: pl.DataFrame) -> pl.DataFrame:
    """Each bot's mean less the people's. A test's p is corrected over all of them, by Holm."""
    theirs = everyone.filter(who="people").select("measure", people="mean", their_error="error")
    rows = everyone.filter(pl.col("who") != "people").join(theirs, "measure", maintain_order="left")
    gap, error = (
        rows["mean"] - rows["people"],
        (rows["error"] ** 2 + rows["their_error"] ** 2).sqrt(),
    )
    freedom = PEOPLES_GAMES - 1
    reach = error * stats.t.ppf(0.975, freedom)
    rows = rows.with_columns(
        difference=gap,
        low=gap - reach,
        high=gap + reach,
        p_value=2 * stats.t.sf((gap / error).abs().to_numpy(), freedom),
    ).with_row_index()
    holm = (pl.col("p_value") * (pl.len() - pl.int_range(pl.len()))).cum_max().clip(upper_bound=1)
    rows = rows.sort("p_value", "index").with_columns(p_holm=holm).sort("index")
    return rows.select(
        "label", "who", "people", "mean", "difference", "low", "high", "p_holm"
    ).with_columns(differs=pl.col("p_holm") < 0.05)


def verdict(bot: str, compared: pl.DataFrame) -> str:
    rows = compared.filter(who=bot)
    apart = [
        f"{row['label'].lower()} ({figure(row['mean'])} against {figure(row['people'])})"
        for row in rows.filter("differs").to_dicts()
    ]
    if not apart:
        return f"{bot} cannot be told from the people on any of the {len(rows)} measures."
    return (
        f"{bot} clearly differs from the people on {len(apart)} of {len(rows)} measures: "
        f"{report.listed(apart)}."
    )


def figure(value: float) -> str:
    return NUMBER(value) if abs(value) >= 1 else PRECISE(value)


def chart(rows: pl.DataFrame) -> report.Chart:
    theirs = rows.row(0, named=True)
    means = ", ".join(f"{who} {figure(mean)}" for who, mean in rows["who", "mean"].rows()[:2])
    return report.Chart(
        theirs["measure"].replace("_", "-"),
        f"{theirs['label']}: {means}",
        report.dots(rows, "who", "mean", unit=NUMBER, axis=theirs["label"]),
        f"Means, with 95% intervals. The people's games ran from {theirs['least']} to "
        f"{theirs['most']}.",
    )


def main() -> None:
    job, theirs = read_job(__file__, __doc__), people()
    games = job.games(GAMES)
    played = {
        bot: by_game(
            sfsim.simulate(games, edition="usa_1910", players=PLAYERS, bots=bot, seed=SEED)
        )
        for bot in BOTS
    }
    labels = theirs.select("measure", "label")
    ours = [
        labels.join(summary(*each), "measure", maintain_order="left") for each in played.items()
    ]
    everyone = with_intervals(pl.concat([theirs, *ours], how="diagonal_relaxed"))
    compared = differences(everyone)
    method: list[report.Block] = [
        *(
            report.Table(
                bot,
                f"{bot} against the people",
                compared.filter(who=bot),
                shown=("label", "people", "mean", "difference", "low", "high", "differs"),
                headings={"label": "Measure", "mean": bot},
            )
            for bot in BOTS
        ),
        f"Nearly all of the uncertainty is that of the people's {PEOPLES_GAMES} games. Only their "
        "means and ranges are published, so each spread is estimated from its range. That is "
        "rough for a skewed count such as turns drawing tickets, and the same players met more "
        "than once, so the people's intervals may be too narrow. A bot differs where the gap "
        "survives Holm's correction over all the rows of these tables.",
        "The bots played only their own kind, so this compares styles. It does not say who would "
        "win. A bot's count of tickets includes any that it failed.",
    ]
    job.publish(
        "Do the bots play as strong people do?",
        f"USA 1910 Mega with {PLAYERS} players. The people's {PEOPLES_GAMES} games are the "
        "semifinals and finals of the World Boardgaming Championships' 2025 online tournament "
        f"(boardgamers.org/pbem/pbem-ttr.html). Each bot played {games:,}. No bot was trained or "
        "chosen to match them.",
        [verdict(bot, compared) for bot in BOTS],
        report.Section("Side by side", [chart(rows) for rows in everyone.partition_by("measure")]),
        report.Section("How sure this is", method),
    )


if __name__ == "__main__":
    main()
