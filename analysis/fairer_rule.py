"""Which simple house rule evens out San Francisco's seats best?"""

from typing import Any

import polars as pl
from publishing import SEED, read_job

import sfsim
from sfsim import report
from sfsim.report import PERCENT, POINTS

SCREENING_GAMES, CONFIRMING_GAMES = 30_000, 150_000
GAP = report.Unit(100)


def candidates(players: int) -> dict[str, dict[str, Any]]:
    """Rules that a table can remember, by their wording."""
    late, middle = players - 1, players - 2
    rules: dict[str, dict[str, Any]] = {
        "seat 1 gets 1 point": {"seat_points": [1]},
        "seat 1 gets 2 points": {"seat_points": [2]},
        "seat 1 loses 1 point": {"seat_points": [-1]},
        "seat 1 gets an extra card": {"seat_cards": [1]},
        "the last seat gets an extra card": {"seat_cards": [0] * late + [1]},
        "one spare stack": {"spare_stacks": 1},
        "three spare stacks": {"spare_stacks": 3},
    }
    if middle:
        rules["the last seat gets 1 point"] = {"seat_points": [0] * late + [1]}
        rules["seat 1 loses 1 point, and the last gets 1"] = {"seat_points": [-1, *[0] * middle, 1]}
        rules["all but seat 1 get an extra card"] = {"seat_cards": [0] + [1] * late}
    return rules


def screen(players: int, games: int) -> pl.DataFrame:
    """The gap from best seat to worst under each candidate, smallest first."""
    rules = candidates(players)
    changes = sfsim.compare([*rules.values()], players=players, games=games, seed=SEED).table()
    gaps = changes.filter(metric="seat_spread").select(
        "players",
        rule=pl.Series(list(rules)),
        setting="name",
        gap="variant",
        low="variant_low",
        high="variant_high",
        standard="baseline",
    )
    return gaps.sort("gap", maintain_order=True)


def confirm(players: int, rule: str, games: int) -> pl.DataFrame:
    """The best of many looks better than it is, so it is measured again on fresh deals."""
    found = sfsim.compare(candidates(players)[rule], players=players, games=games, seed=SEED + 1)
    return found.table().with_columns(rule=pl.lit(rule))


def main() -> None:
    job = read_job(__file__, __doc__)
    few, many = job.games(SCREENING_GAMES), job.games(CONFIRMING_GAMES)
    screened = pl.concat(screen(players, few) for players in (2, 3, 4))
    picks = screened.unique("players", keep="first", maintain_order=True)
    confirmed = pl.concat(confirm(row["players"], row["rule"], many) for row in picks.to_dicts())
    gaps = confirmed.filter(metric="seat_spread")
    findings = [
        f"With {row['players']} players the best rule tried is: {row['rule']} ({row['name']}). It "
        f"takes the gap between the best and worst seat from {GAP(row['baseline'])} percentage "
        f"points to {GAP(row['variant'])}, a change of {POINTS.estimate(row, 'difference')}."
        for row in gaps.to_dicts()
    ]
    seats = confirmed.filter(pl.col("metric").str.starts_with("win_share_seat_"))
    sides = pl.concat(
        seats.select(
            table=pl.format("{} players: {}", "players", "rule"),
            seat=pl.format("Seat {}", pl.col("metric").str.extract(r"(\d+)$")),
            rules=pl.lit(name),
            fair=1 / pl.col("players"),
            win_share=side,
            low=f"{side}_low",
            high=f"{side}_high",
        )
        for side, name in (("baseline", "Standard rules"), ("variant", "House rule"))
    )
    fairer = gaps.filter("changed", pl.col("difference") < 0)
    chart = report.Chart(
        "seats",
        f"A simple house rule surely evens the seats at {len(fairer)} of {len(gaps)} player counts",
        report.dots(
            sides,
            "seat",
            "win_share",
            unit=PERCENT,
            reference="fair",
            group="table",
            series="rules",
        ),
        f"Win share by seat on {many:,} fresh deals a side. The line is the fair share.",
    )
    in_points = dict.fromkeys(("gap", "low", "high", "standard"), GAP)
    tried = report.Table("candidates", "The gap in percentage points", screened, units=in_points)
    method = (
        f"Each candidate played the same {few:,} deals. The one with the smallest gap was played "
        f"again with seed {SEED + 1}, and only those figures are given above."
    )
    job.publish(
        "Is there a fairer house rule?",
        "Ticket to Ride: San Francisco, with expert in every seat.",
        findings,
        report.Section("The best rule for each table", [chart]),
        report.Section("All the candidates", [method, tried]),
    )


if __name__ == "__main__":
    main()
