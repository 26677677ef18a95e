"""Do our figures for the USA board agree with published ones, and where not, why?"""

from collections.abc import Mapping

import polars as pl
import usa_seats
from phrases import (
    BARS,
    BOTS,
    FEWEST_GAMES,
    SHARE,
    played_by,
    precision,
    sentence,
    sentences,
    spelt,
    too_few,
    whether_it_holds,
)
from publishing import SEED, read_job
from usa_figures import correlate, correlate_apart_from, links, tickets

import sfsim
from sfsim import report
from sfsim.report import PERCENT, PRECISE

GAMES = {"master": 6_000, "expert": 40_000, "planner": 40_000}
COUNTS = (2, 4)
PRAISED = ("Montreal – Vancouver", "New York – Seattle", "Chicago – Los Angeles")
MEANINGS = {"tickets": "how often their holders win", "routes": "how often they are claimed"}
AXES = {"tickets": "win share of its holders", "routes": "times claimed in a game"}
TRAITS = {
    "tickets": {
        "points": "are worth more points",
        "completed": "are more often completed",
        "drawn_late": "are more often drawn in play",
        "east": "lie further east",
    },
    "routes": {"length": "are longer", "lanes": "are double", "east": "lie further east"},
}
GRADES = {0.8: "closely", 0.6: "broadly", 0.3: "loosely"}  # from this rank correlation up

Frames = Mapping[str, pl.DataFrame]


def agreement(frames: Frames) -> pl.DataFrame:
    """Rank correlations with the paper and, as yardsticks, among our own results."""
    rows, leader = [], BOTS[0]
    for kind, frame in frames.items():
        for players in COUNTS:
            of = {bot: frame.filter(players=players, bot=bot) for bot in BOTS}
            pairs = {(bot, "the paper"): (of[bot]["ours"], of[bot]["published"]) for bot in BOTS}
            pairs |= {(leader, bot): (of[leader]["ours"], of[bot]["ours"]) for bot in BOTS[1:]}
            pairs[leader, "itself, on other deals"] = of[leader]["rest"], of[leader]["sample"]
            rows += [
                {"kind": kind, "players": players, "bot": bot, "other": other, **correlate(*pair)}
                for (bot, other), pair in pairs.items()
            ]
    return pl.DataFrame(rows)


def how_well(kind: str, found: pl.DataFrame) -> report.Finding:
    def rho(bot: str, other: str) -> float:
        return float(found.filter(kind=kind, bot=bot, other=other).select(pl.mean("rho")).item())

    def grade(bot: str) -> str:
        grades = (word for least, word in GRADES.items() if rho(bot, "the paper") >= least)
        return next(grades, "hardly at all")

    leader, *others = BOTS
    scores = found.filter(kind=kind, bot=leader, other="the paper")["players", "rho"].rows()
    by_count = report.listed(f"{PRECISE(score)} with {spelt(n)} players" for n, score in scores)
    return report.Finding(
        f"On the {kind}, {leader} and a published study agree {grade(leader)}.",
        sentences(
            f"Ranked by {MEANINGS[kind]}, they score {by_count}.",
            "A score of 1 is the same order, and 0 is no likeness.",
            whether_it_holds({bot: f"they agree {grade(bot)}" for bot in BOTS}),
            f"For scale, {leader} averages "
            + report.listed(f"{PRECISE(rho(leader, bot))} against {bot}" for bot in others)
            + ".",
        ),
    )


def agreement_section(found: pl.DataFrame) -> report.Section:
    named = found.with_columns(
        table=pl.format("{}, {} players", pl.col("kind").str.to_titlecase(), "players"),
        between=pl.format("{} and {}", "bot", "other"),
    )
    chart = report.Chart(
        "agreement",
        "How alike the rankings are: 1 is the same order, and 0 no likeness",
        report.dots(named, "between", "rho", unit=PRECISE, reference=0, group="table"),
        "Spearman's correlation. The 95% intervals treat the tickets or routes as a sample.",
    )
    table = report.Table(
        "agreement", "Rank correlations", found, headings={"rho": "Correlation", "other": "With"}
    )
    paper = (
        "The study is Witter and Lyford's Applications of Graph Theory and Probability in the "
        "Board Game Ticket to Ride (FDG 2020), which mixed four bots of other styles. Like "
        "theirs, our figure for a ticket is the win share of whoever holds it at the end, which "
        "is descriptive only. Verdicts go by the average over the numbers of players."
    )
    return report.Section(
        "Tickets and routes", [paper, chart, report.Fold("Agreement with the paper", [table])]
    )


def disagreements(kind: str, measured: pl.DataFrame) -> report.Section:
    """Which traits go with our ranking something higher than the paper does?"""
    traits, bot = TRAITS[kind], measured["bot"][0]
    rows = measured.with_columns(places_higher=pl.col("ours").rank() - pl.col("published").rank())
    rows = rows.sort(-pl.col("places_higher").abs(), "name")
    found = pl.DataFrame(
        {"trait": meaning, "column": trait, **correlate(rows[trait], rows["places_higher"])}
        for trait, meaning in traits.items()
    ).sort(-pl.col("rho").abs(), nulls_last=True)
    top, furthest = found.row(0, named=True), rows.row(0, named=True)
    if top["low"] < 0 < top["high"]:
        pattern = report.Point(f"No trait of the {kind} surely goes with the disagreement.")
    else:
        left = correlate_apart_from(rows["ours"], rows["published"], rows[top["column"]])
        pattern = report.Point(
            f"{bot} ranks {kind} that {top['trait']} {'higher' if top['rho'] > 0 else 'lower'} "
            "than the paper does.",
            "With that taken out of both rankings, their agreement goes from "
            f"{PRECISE(correlate(rows['ours'], rows['published'])['rho'])} to {PRECISE(left)}.",
        )
    unit = PERCENT if kind == "tickets" else PRECISE
    chart = report.scatter(
        rows.with_columns(name=pl.when(pl.int_range(pl.len()) < 5).then("name")),
        "published",
        "ours",
        name="name",
        unit=unit,
        x_unit=unit,
        axis=f"Ours: {AXES[kind]}",
        x_axis=f"The paper's: {AXES[kind]}",
    )
    title = f"{furthest['name']} is furthest apart, by {abs(furthest['places_higher']):.0f} places"
    tables = [
        report.Table(
            f"{kind}-traits",
            "What goes with our ranking one higher",
            found.drop("column"),
            headings={"trait": "Those that", "rho": "Correlation"},
        ),
        report.Table(
            kind,
            "Descriptive only, and furthest apart first",
            rows,
            shown=("name", "published", "ours", "low", "high", "places_higher"),
            units=dict.fromkeys(("published", "ours", "low", "high"), unit)
            | {"places_higher": report.CHANGE},
            key=("name", "published", "ours"),
        ),
    ]
    caption = f"Descriptive only. {COUNTS[-1]} players, and ours are {bot}'s. {BARS}"
    return report.Section(
        f"Where the {kind} disagree (descriptive only)",
        [pattern, report.Chart(kind, title, chart, caption), report.Fold(f"The {kind}", tables)],
    )


def conclusions(held: pl.DataFrame, routes: pl.DataFrame) -> report.Section:
    ranks = dict(held.select("name", pl.col("ours").rank("min", descending=True)).rows())
    by_length = (
        routes.group_by("length")
        .agg(
            pl.col("published", "ours").mean(),
            pl.sum("claims"),
            win_share=(pl.col("claimer_win_share") * pl.col("claims")).sum() / pl.sum("claims"),
        )
        .sort("length")
    )
    short, long = by_length.filter(pl.col("claims") >= FEWEST_GAMES)[[0, -1]].to_dicts()
    items = [
        f"The paper counts {report.listed(PRAISED)} among the best of the {len(ranks)} tickets. "
        f"Here they come in places {report.listed(ranks[name] for name in PRAISED)}.",
        f"It finds that long routes score too much. Here whoever claims a route of "
        f"{long['length']} spaces wins {SHARE(long['win_share'])} of games. For a route of "
        f"{short['length']} that is {SHARE(short['win_share'])}.",
    ]
    table = report.Table(
        "lengths",
        "Descriptive only: times that a route of each length is claimed in a game",
        by_length,
        ("win_share",),
        ("length", "published", "ours", "win_share"),
        headings={"win_share": "Its claimers' win share"},
        counts={"win_share": "claims"},
    )
    who = sentence(f"with {spelt(COUNTS[-1])} players, all of them {held['bot'][0]}")
    return report.Section(
        "The paper's conclusions (descriptive only)", [who, report.Bullets(items), table]
    )


def against_the_paper(runs: list[sfsim.Run]) -> tuple[list[report.Finding], list[report.Section]]:
    frames = {
        "tickets": pl.concat(tickets(run, run.games // 2) for run in runs),
        "routes": pl.concat(links(run, run.games // 2) for run in runs),
    }
    leading = {kind: rows.filter(players=COUNTS[-1], bot=BOTS[0]) for kind, rows in frames.items()}
    if (leading["tickets"]["held"].fill_null(0) < FEWEST_GAMES).any():
        return [too_few("compare the tickets and routes with a published study")], []
    found = agreement(frames)
    return [how_well(kind, found) for kind in frames], [
        agreement_section(found),
        *(disagreements(*each) for each in leading.items()),
        conclusions(*leading.values()),
    ]


def main() -> None:
    job = read_job(__file__, __doc__)
    runs = {
        players: {
            bot: sfsim.simulate(
                job.games(GAMES[bot]), edition="usa", players=players, bots=bot, seed=SEED
            )
            for bot in BOTS
        }
        for players in COUNTS
    }
    seats = usa_seats.measure(job, runs)
    findings, sections = against_the_paper([run for each in runs.values() for run in each.values()])
    job.publish(
        "Do the USA results match published ones?",
        sentences(
            played_by(BOTS),
            "Nothing was tuned to agree. The others' figures are in analysis/published.",
            precision(seats, "The first player's shares"),
        ),
        [usa_seats.disagreement(seats, BOTS), usa_seats.cause(seats, BOTS[0]), *findings],
        usa_seats.section(seats),
        *sections,
    )


if __name__ == "__main__":
    main()
