"""Which San Francisco tickets win games, and how much does counting only completed ones mislead?"""

import pandas as pd
import polars as pl
from publishing import SEED, read_job

import sfsim
from sfsim import report
from sfsim.report import NUMBER, PERCENT, PRECISE

GAMES = 200_000


def win_rates(run: sfsim.Run) -> pd.DataFrame:
    """The opening statistics of each ticket, and two tempting figures that are not causal."""
    wins = run.table("players", pandas=True)[["game", "seat", "win_share"]]
    offers = run.table("tickets", pandas=True).merge(wins, on=["game", "seat"])
    tempting = {
        "win_share_completed": offers[offers.completed],
        "win_share_drawn_later": offers[offers.kept & (offers.turn > 0)],
    }
    tickets = run.stats("tickets", pandas=True).set_index("ticket")
    for name, rows in tempting.items():
        tickets[name] = rows.groupby("ticket").win_share.mean()
    sites = [place.name for place in run.edition.locations if place.souvenir_site]
    tickets["souvenir_ends"] = tickets[["from", "to"]].isin(sites).sum(axis="columns")
    tickets["name"] = tickets["from"] + " – " + tickets["to"] + " (" + tickets.points.map(str) + ")"
    return tickets


def main() -> None:
    job = read_job(__file__, __doc__)
    run = sfsim.simulate(job.games(GAMES), seed=SEED, tables=["tickets"])
    tickets = win_rates(run)
    best, worst = tickets.iloc[0], tickets.iloc[-1]
    agreement = tickets.corr("spearman", numeric_only=True).win_share_dealt
    overstated = (tickets.win_share_completed - tickets.win_share_dealt).dropna()
    findings = [
        f"A seat dealt {best['name']} wins {PERCENT.estimate(best, 'win_share_dealt')} of games, "
        f"and one dealt {worst['name']} wins {PERCENT.estimate(worst, 'win_share_dealt')}. "
        f"{PERCENT(1 / run.players)} is fair.",
        f"Over the {len(tickets)} tickets, the rank correlation of that win share is "
        f"{PRECISE(agreement.points)} with the printed value, and "
        f"{PRECISE(agreement.souvenir_ends)} with the number of ends that are souvenir sites.",
        "Counting only the seats that completed a ticket is off by "
        f"{NUMBER(overstated.abs().mean() * 100)} percentage points on average, and by "
        f"{NUMBER(overstated.abs().max() * 100)} for {tickets['name'][overstated.abs().idxmax()]}: "
        "it leaves out those for whom things went badly, and takes in those who drew it late.",
    ]
    frame = pl.from_pandas(tickets)
    ranking = report.dots(frame, "name", "win_share_dealt", reference=1 / run.players)
    title = (
        f"An opening ticket moves the chance of winning between {PERCENT(worst.win_share_dealt)} "
        f"and {PERCENT(best.win_share_dealt)}"
    )
    caption = "Win share when dealt at the opening, with 95% intervals. The line is the fair share."
    shares = ("win_share_dealt", "low", "high", "win_share_completed", "win_share_drawn_later")
    blocks: list[report.Block] = [
        "Chance deals the opening tickets, so the win share when dealt is causal. The win shares "
        "when completed or drawn later are descriptive only.",
        report.Chart("tickets", title, ranking, caption),
        report.Table(
            "tickets",
            "Every ticket",
            frame.drop("name"),
            shares,
            ("from", "to", "points", "souvenir_ends", "dealt", *shares),
        ),
    ]
    job.publish(
        "Which tickets win games?",
        f"{run.games:,} games of {run.edition.name} between {run.players} expert bots.",
        findings,
        report.Section("Win share when dealt", blocks),
    )


if __name__ == "__main__":
    main()
