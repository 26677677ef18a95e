"""The words that the reports share. Their reader plays board games, and knows no statistics."""

import math
from collections.abc import Iterable, Mapping

import polars as pl

from sfsim import report

BOTS = ("master", "expert", "planner")  # the first leads, and the others check its findings
FEWEST_GAMES = 100  # behind any share in a sentence or a figure
SHARE = report.Unit(100, 0, "%")
WINS = report.Unit(100, 0)  # a difference of shares, as wins in 100 games
BARS = "Bars show how far chance could have moved each figure (95% intervals)."

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"


def played_by(bots: Iterable[str]) -> str:
    leader, *others = map(report.introduce, bots)
    again = f"Checked again with {', and with '.join(others)}."
    return sentences(f"Played by {leader}.", again * bool(others))


def precision(frame: pl.DataFrame, what: str = "Shares") -> str:
    """The page's one statement of it, from the widest of the frame's intervals."""
    reach = frame.select(((pl.col("high") - pl.col("low")) / 2).max()).item() or 0
    return f"{what} are good to {math.ceil(reach * 1000) / 10:g} in 100 either way, or better."


def with_other_bots(figures: Mapping[str, str]) -> str:
    """The same figure by bot, the leading one first."""
    others = [f"{figure} with {bot}" for bot, figure in list(figures.items())[1:]]
    return f"That is {report.listed(others)}." if others else ""


def whether_it_holds(verdicts: Mapping[str, str], holds: str = "The verdict is the same") -> str:
    """From each bot's verdict as a clause, the leading one first."""
    (_, stated), *others = verdicts.items()
    same = [bot for bot, verdict in others if verdict == stated]
    return sentences(
        f"{holds} with {report.listed(same)}." * bool(same),
        *(f"With {bot}, however, {verdict}." for bot, verdict in others if verdict != stated),
    )


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def too_few(to_do: str) -> report.Finding:
    return report.Finding(f"Too few games were played to {to_do}.", "Give a larger --scale.")
