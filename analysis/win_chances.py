"""Of the positions that analysis calls 70%, are 70% won?"""

import random

import polars as pl
from publishing import SEED, read_job

import sfsim
from sfsim import report
from sfsim.report import PERCENT

GAMES, COUNTS = 2500, (2, 4)
JUDGES = {"grandmaster": "grandmaster:rollouts=100", "master": "master"}
BANDS, FEWEST = 10, 30
STAGES = ("first third", "second third", "last third")
Z = 1.96


def forecasts(players: int, games: int) -> list[dict[str, object]]:
    """One random decision of each game, so that the rows of one judge are independent."""
    chance, rows = random.Random(SEED), []
    for number in range(games):
        game = sfsim.Game(players=players, seed=SEED, game=number)
        while game.result is None:
            game.apply(game.suggest("master"))
        at = int(chance.random() * len(game.history))
        step, before = game.history[at], game.at(at)
        played = before.legal_actions().index(step.action)
        where = {"players": players, "stage": STAGES[len(STAGES) * at // len(game.history)]}
        for judge, bot in JUDGES.items():
            called = next(move.win_share for move in before.rank(bot) if move.index == played)
            won = game.result.win_shares[step.seat - 1]
            rows.append({"judge": judge, **where, "called": called, "won": won})
    return rows


def tally(rows: pl.DataFrame, *by: str | pl.Expr) -> pl.DataFrame:
    """With Wilson's intervals."""
    count, won = pl.col("positions"), pl.col("won")
    middle = won + Z**2 / (2 * count)
    half = Z * (won * (1 - won) / count + Z**2 / (4 * count**2)).sqrt()
    return (
        rows.group_by(*by, maintain_order=True)
        .agg(pl.len().alias("positions"), pl.mean("called", "won"))
        .with_columns(low=(middle - half) / (1 + Z**2 / count))
        .with_columns(high=(middle + half) / (1 + Z**2 / count))
    )


def main() -> None:
    job = read_job(__file__, __doc__)
    rows = pl.DataFrame([row for count in COUNTS for row in forecasts(count, job.games(GAMES))])
    band = (pl.col("called") * BANDS).round().alias("band")
    bands = tally(rows.sort("judge", "called"), "judge", band)
    searched = bands.filter(judge="grandmaster")
    seventy = searched.sort((pl.col("called") - 0.7).abs()).row(0, named=True)
    miss = (pl.col("won") - pl.col("called")).abs()
    findings = [
        f"Of the {seventy['positions']} positions that grandmaster calls about "
        f"{seventy['called']:.0%}, {PERCENT.estimate(seventy, 'won')} are won."
    ]
    for judge in JUDGES:
        own = bands.filter(judge=judge)
        error = own.select((miss * pl.col("positions")).sum() / pl.col("positions").sum()).item()
        inside = own.filter(pl.col("called").is_between("low", "high")).height
        findings.append(
            f"Over all bands, what {judge} calls and what is won differ by {100 * error:.1f} "
            "percentage points on average, chance included. The call is inside the interval in "
            f"{inside} of {own.height} bands."
        )
    in_order = rows.sort("judge", pl.col("stage").cast(pl.Enum(STAGES)))
    stages = tally(in_order, "judge", "stage")
    shares = ("called", "won", "low", "high")
    chart = report.Chart(
        "calibration",
        f"Of the positions called {seventy['called']:.0%}, {seventy['won']:.0%} are won",
        report.scatter(
            searched.filter(pl.col("positions") >= min(FEWEST, seventy["positions"])),
            "called",
            "won",
            trend="called",
            x_unit=PERCENT,
            axis="Share really won",
            x_axis="Win chance that grandmaster called",
        ),
        "With 95% intervals. On the line, the two are equal.",
    )
    job.publish(
        "Can the win chances be believed?",
        f"San Francisco, played by master at tables of {report.listed(COUNTS)}. One random "
        f"decision of each game is judged by {report.listed(JUDGES.values())}.",
        findings,
        report.Section(
            "By the chance called",
            [chart, report.Table("bands", "Bands", bands.drop("band"), shares)],
        ),
        report.Section(
            "By table",
            [report.Table("tables", "All positions", tally(rows, "judge", "players"), shares)],
        ),
        report.Section("By stage", [report.Table("stages", "All positions", stages, shares)]),
    )


if __name__ == "__main__":
    main()
