"""The Card Game forbids looking through one's stack. What does forgetting it cost?"""

import polars as pl
from publishing import SEED, read_job

import sfsim
from sfsim import report
from sfsim.report import CHANGE, PERCENT

GAMES, COUNTS = 30_000, (2, 4)
MEMORIES = (0.95, 0.9, 0.8, 0.7, 0.5, 0.25, 0.0)
TYPICAL = 0.7


def forgetful(memory: float, players: int, games: int) -> pl.DataFrame:
    """One seat remembers each card with this chance; the others remember all. Seats rotate."""
    name = f"expert:memory={memory}"
    bots = [name, *["expert"] * (players - 1)]
    run = sfsim.simulate(games, edition="card_game", bots=bots, seed=SEED, tables=[])
    rows = run.stats("bots")
    rivals = rows.filter(bot="expert")["mean_score"].item()
    return rows.filter(bot=name).select(
        pl.lit(players).alias("players"),
        pl.lit(memory).alias("memory"),
        *("games", "win_share", "low", "high"),
        score_lead=pl.col("mean_score") - rivals,
    )


def main() -> None:
    job = read_job(__file__, __doc__)
    table = pl.concat(forgetful(m, count, job.games(GAMES)) for count in COUNTS for m in MEMORIES)
    findings = [
        f"With {row['players']} players, one who remembers {row['memory']:.0%} of the stack wins "
        f"{PERCENT.estimate(row, 'win_share')} of games, where {PERCENT(1 / row['players'])} is "
        f"fair. Its mean score is {CHANGE(row['score_lead'])} points against the others'."
        for row in table.filter(pl.col("memory").is_in([TYPICAL, 0.0])).to_dicts()
    ]
    typical = table.filter(memory=TYPICAL)["win_share", "players"].rows()
    wins = report.listed(f"{share:.0%} of {players}-player games" for share, players in typical)
    chart = report.Chart(
        "memory",
        f"Remembering {TYPICAL:.0%} of the stack wins {wins}",
        report.curves(
            table.with_columns(table=pl.format("{} players", "players")),
            "memory",
            "win_share",
            series="table",
            x_unit=PERCENT,
            axis="The forgetful player's win share",
            x_axis="Cards of its own stack that it remembers",
        ),
        "Against rivals with perfect memory, with 95% bands.",
    )
    shares = ("memory", "win_share", "low", "high")
    job.publish(
        "What does forgetting cost in The Card Game?",
        "One expert forgets cards on its stack, as expert:memory=0.7 does; the others forget none.",
        findings,
        report.Section("By memory", [chart, report.Table("memory", "Win shares", table, shares)]),
    )


if __name__ == "__main__":
    main()
