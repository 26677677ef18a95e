"""Do our figures for the USA board agree with published ones, and where not, why?"""

from collections.abc import Sequence

import polars as pl
from publishing import SEED, read_job
from usa_figures import PUBLISHED_GAMES, correlate, correlate_apart_from, links, tickets

import sfsim
from sfsim import report
from sfsim.report import NUMBER, PERCENT, PRECISE

GAMES = 40_000
COUNTS, BOTS = (2, 4), ("expert", "planner")
PRAISED = ("Montreal – Vancouver", "New York – Seattle", "Chicago – Los Angeles")
PEER_SEAT_1 = {2: 0.507, 4: 0.264}  # from the notes of GitHub edwisdom/ticket_to_ride, f41fb45
MEANINGS = {"tickets": "win rate when held", "links": "lanes claimed a game"}
TICKET_TRAITS = {
    "points": "printed value",
    "completed": "completion rate",
    "drawn_late": "share drawn after the opening",
    "east": "distance east",
}
LINK_TRAITS = {"length": "length", "lanes": "number of lanes", "east": "distance east"}


def agreement(frames: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """Rank correlations with the paper and, as yardsticks, among our own results."""
    rows = []
    for kind, frame in frames.items():
        for players in COUNTS:
            ours, other = (frame.filter(players=players, bot=bot) for bot in BOTS)
            pairs = {
                "expert and the paper": (ours["ours"], ours["published"]),
                "planner and the paper": (other["ours"], other["published"]),
                "expert and planner": (ours["ours"], other["ours"]),
                "expert and a sample of itself": (ours["rest"], ours["sample"]),
            }
            rows += [
                {"kind": kind, "players": players, "between": between, **correlate(*pair)}
                for between, pair in pairs.items()
            ]
    return pl.DataFrame(rows)


def agreement_section(found: pl.DataFrame, sample: int) -> tuple[list[str], report.Section]:
    def said(kind: str, between: str) -> str:
        rows = found.filter(kind=kind, between=between).to_dicts()
        return report.listed(
            f"{PRECISE.estimate(r, 'rho')} with {r['players']} players" for r in rows
        )

    findings = [
        f"Ranking the {kind} by {meaning}, the correlation between expert and the paper is "
        f"{said(kind, 'expert and the paper')}. For planner it is "
        f"{said(kind, 'planner and the paper')}."
        for kind, meaning in MEANINGS.items()
    ]
    with_paper = found.filter(pl.col("between").str.ends_with("paper"))["rho"].sort()
    named = found.with_columns(
        table=pl.format("{}, {} players", pl.col("kind").str.to_titlecase(), "players")
    )
    blocks: list[report.Block] = [
        report.Chart(
            "agreement",
            f"Correlations with the paper run from {with_paper[0]:.2f} to {with_paper[-1]:.2f}",
            report.dots(named, "between", "rho", unit=PRECISE, reference=0, group="table"),
            "Spearman's correlation. The intervals treat the tickets or links as a sample.",
        ),
        f"Chance sets one limit. A sample of {sample:,} of expert's games (the paper has "
        f"{PUBLISHED_GAMES:,}) agrees with the rest on tickets at "
        f"{said('tickets', 'expert and a sample of itself')}.",
        "The bots set another. On one engine and the same deals, expert and planner agree on "
        f"tickets at {said('tickets', 'expert and planner')}, and on links at "
        f"{said('links', 'expert and planner')}. The paper mixed four agents of other styles, one "
        "of which hunts long routes and one tickets.",
        report.Table("agreement", "Rank correlations", found),
    ]
    return findings, report.Section("How well they agree", blocks)


def disagreements(kind: str, frame: pl.DataFrame, traits: dict[str, str]) -> report.Section:
    """Which traits go with our ranking something higher than the paper does?"""
    measured = frame.filter(players=4, bot="expert").drop_nulls("ours")  # one may never be kept
    rows = measured.with_columns(places_higher=pl.col("ours").rank() - pl.col("published").rank())
    rows = rows.sort(-pl.col("places_higher").abs(), "name")
    found = pl.DataFrame(
        {"trait": meaning, "column": trait, **correlate(rows[trait], rows["places_higher"])}
        for trait, meaning in traits.items()
    ).sort(-pl.col("rho").abs(), nulls_last=True)
    top, furthest = found.row(0, named=True), rows.row(0, named=True)
    before = correlate(rows["ours"], rows["published"])["rho"]
    explanation = (
        f"The greater the {top['trait']}, the {'higher' if top['rho'] > 0 else 'lower'} expert "
        f"ranks one of the {kind} against the paper: the correlation is "
        f"{PRECISE.estimate(top, 'rho')}. With that trait taken out of both rankings, their "
        f"agreement goes from {PRECISE(before)} to "
        f"{PRECISE(correlate_apart_from(rows['ours'], rows['published'], rows[top['column']]))}."
    )
    if top["low"] < 0 < top["high"]:
        explanation += " The interval takes in zero, so no trait surely explains the disagreement."
    unit = PERCENT if kind == "tickets" else PRECISE
    chart = report.scatter(
        rows.with_columns(name=pl.when(pl.int_range(pl.len()) < 5).then("name")),
        "published",
        "ours",
        name="name",
        unit=unit,
        x_unit=unit,
        axis=f"Ours: {MEANINGS[kind]}",
        x_axis=f"The paper's {MEANINGS[kind]}",
    )
    title = f"{furthest['name']} is furthest apart, by {abs(furthest['places_higher']):.0f} places"
    shown = ("name", "published", "ours", "places_higher", *traits)
    units = {"published": unit, "ours": unit, "places_higher": report.CHANGE}
    blocks: list[report.Block] = [
        report.Chart(kind, title, chart, "Four players; ours are expert's, with 95% intervals."),
        explanation,
        report.Table(f"{kind}-traits", "What goes with the disagreement", found.drop("column")),
        report.Table(kind, "Furthest apart first", rows, shown=shown, units=units),
    ]
    return report.Section(f"Where the {kind} disagree", blocks)


def conclusions(frames: dict[str, pl.DataFrame], runs: Sequence[sfsim.Run]) -> report.Section:
    held = frames["tickets"].filter(players=4, bot="expert").drop_nulls("ours")
    ranks = dict(held.select("name", pl.col("ours").rank("min", descending=True)).rows())
    by_length = (
        frames["links"]
        .filter(players=4, bot="expert")
        .group_by("length")
        .agg(pl.len().alias("links"), pl.col("published", "ours", "claimer_win_share").mean())
        .sort("length")
    )
    praised = report.listed(ranks.get(name, "nowhere (never kept)") for name in PRAISED)
    short, long = by_length[[0, -1]].to_dicts()
    items = [
        f"The paper counts {report.listed(PRAISED)} among the best tickets. With four expert "
        f"players they rank {praised} of {len(ranks)}.",
        f"It finds long routes overvalued. Here a seat that claims a lane of {long['length']} wins "
        f"{PERCENT(long['claimer_win_share'])} of games, and one that claims a lane of "
        f"{short['length']} wins {PERCENT(short['claimer_win_share'])} (descriptive only).",
    ]
    for run in runs:
        first = run.stats("seats").row(0, named=True)
        items.append(
            f"With {run.players} players, the notes of the Rust engine edwisdom/ticket_to_ride "
            f"give seat 1 {PERCENT(PEER_SEAT_1[run.players])} of the wins. With {run.bots[0]} it "
            f"wins {PERCENT.estimate(first, 'win_share')}, at a mean score of "
            f"{NUMBER(first['mean_score'])}."
        )
    title = "Lanes claimed a game on a link of each length"
    table = report.Table("lengths", title, by_length, ("claimer_win_share",))
    return report.Section("The published conclusions", [report.Bullets(items), table])


def main() -> None:
    job = read_job(__file__, __doc__)
    games = job.games(GAMES)
    sample = min(PUBLISHED_GAMES, games // 2)
    runs = [
        sfsim.simulate(games, edition="usa", players=players, bots=bot, seed=SEED)
        for bot in BOTS
        for players in COUNTS
    ]
    frames = {
        "tickets": pl.concat(tickets(run, sample) for run in runs),
        "links": pl.concat(links(run, sample) for run in runs),
    }
    findings, how_well = agreement_section(agreement(frames), sample)
    job.publish(
        "Do the USA results match published ones?",
        "Against Witter and Lyford, Applications of Graph Theory and Probability in the Board Game "
        "Ticket to Ride (FDG 2020), whose figures are in analysis/published. Like theirs, our "
        f"figure for a ticket is the win rate of whoever holds it at the end. {games:,} games for "
        "each bot and player count; nothing was tuned to agree.",
        findings,
        how_well,
        disagreements("tickets", frames["tickets"], TICKET_TRAITS),
        disagreements("links", frames["links"], LINK_TRAITS),
        conclusions(frames, runs[: len(COUNTS)]),
    )


if __name__ == "__main__":
    main()
