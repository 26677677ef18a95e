"""What is a Big City worth? Chance deals the opening tickets that name it."""

from collections.abc import Iterator

import polars as pl

from sfsim.editions.cards_checks import big_cities
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.stored import Part, StoredRun
from sfsim.stats.estimates import add_up, differences, judge, shares, tally, tally_pairs
from sfsim.stats.findings import Findings, run_notes, verdict_note
from sfsim.stats.outcomes import beside

_EFFECT = ("effect", "effect_low", "effect_high")
_OTHERS = ("win_share_not_dealt", "won_rate", "held_by_winner", "win_share_won")


def cities(run: StoredRun) -> Findings:
    _require_cities(run)
    tallies = [_tally_part(part) for part in run.parts()]
    total, pairs = (add_up(sums) for sums in zip(*tallies, strict=True))
    # Most seats are dealt a ticket for any one city, so the fair share would hide the effect.
    judged = judge(differences(pairs))
    frame = _city_labels(run.edition)
    for columns in _estimates(total, judged):
        frame = frame.join(columns, "location", "left")
    frame = frame.with_columns(pl.col("dealt", "won").fill_null(0))
    others = (name + end for name in _OTHERS for end in ("", "_low", "_high"))
    return Findings(
        frame.sort("effect", "location", descending=[True, False], nulls_last=True),
        ("win_share_dealt", "low", "high", *_EFFECT, *others),
        (
            *run_notes(run),
            "Causal, with its 95% interval: the effect is the win share of a seat dealt an opening "
            "ticket that names the city, less that of a seat dealt none. It holds the worth of "
            "those tickets as well as of the bonus; for the bonus alone, compare rules that "
            "change big_cities.",
            "Descriptive only: the share of games in which the bonus is won, the share of wins in "
            "which the winner holds it, and the win share of a seat that won it.",
            verdict_note(judged, "difference", "a seat dealt none"),
        ),
        ("city", "bonus", "dealt", "win_share_dealt", *_EFFECT, "flagged", *_OTHERS[1:]),
    )


def has_cities(run: StoredRun) -> bool:
    return bool(run.edition.rules.get("big_cities"))


def _estimates(total: pl.DataFrame, judged: pl.DataFrame) -> Iterator[pl.DataFrame]:
    dealt = shares(total.filter(measure="win_share_dealt"))
    yield dealt.select(
        "location", dealt="count", win_share_dealt="estimate", low="low", high="high"
    )
    yield judged.select(
        "location",
        "effect",
        pl.col("low", "high").clip(-1, 1).name.prefix("effect_"),
        "p_holm",
        "flagged",
    )
    yield shares(total.filter(measure="win_share_won")).select("location", won="count")
    for name in _OTHERS:
        yield beside(shares(total.filter(measure=name)), "location", name)


def _require_cities(run: StoredRun) -> None:
    if not has_cities(run):
        raise InputError(
            f"{run.edition.name}, as played in {run.folder}, has no Big Cities. They belong to "
            "--edition card_game. Try stats seats or stats tickets."
        )
    for table in ("cities", "tickets"):
        run.require(table)


def _city_labels(edition: Edition) -> pl.DataFrame:
    """`location`, `city`, `bonus`, and how many `tickets` name it."""
    named = _cities_named(edition)["location"]
    rows = [
        (place, edition.locations[place].name, bonus, (named == place).sum())
        for place, bonus in big_cities(edition).items()
    ]
    schema = {"location": pl.Int32, "city": pl.String, "bonus": pl.Int32, "tickets": pl.Int32}
    return pl.DataFrame(rows, schema, orient="row")


def _cities_named(edition: Edition) -> pl.DataFrame:
    places = big_cities(edition)
    rows = [
        (number, place)
        for number, ticket in enumerate(edition.tickets)
        for place in places
        if place in (ticket.start, ticket.end)
    ]
    return pl.DataFrame(rows, {"ticket": pl.Int32, "location": pl.Int32}, orient="row")


def _tally_part(part: Part) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tallies of every measure, and those of seats dealt the city against the others."""
    seats = _seats_by_city(part).collect().lazy()
    games = seats.group_by("game", "deal", "location").agg(
        won_rate=pl.col("won").any(), held_by_winner=(pl.col("won") * pl.col("win_share")).sum()
    )
    dealt, others = seats.filter("dealt"), seats.filter(dealt=False)
    measures = {
        "win_share_dealt": (dealt, "win_share"),
        "win_share_not_dealt": (others, "win_share"),
        "won_rate": (games, "won_rate"),
        "held_by_winner": (games, "held_by_winner"),
        "win_share_won": (seats.filter("won"), "win_share"),
    }
    sums = pl.concat(
        tally(rows, value, ["location"]).with_columns(measure=pl.lit(name))
        for name, (rows, value) in measures.items()
    )
    return sums.collect(), tally_pairs(others, dealt, "win_share", ["location"]).collect()


def _seats_by_city(part: Part) -> pl.LazyFrame:
    """A row for each seat and city: whether it was `dealt` a ticket naming it, and `won` it."""
    edition, keys = part.run.edition, ["game", "seat", "location"]
    opening = part.scan("tickets").filter(turn=0).join(_cities_named(edition).lazy(), "ticket")
    return (
        part.scan("players")
        .select("game", "deal", "seat", "win_share")
        .join(_city_labels(edition).lazy().select("location"), how="cross")
        .join(opening.select(keys).unique().with_columns(dealt=True), keys, "left")
        .join(part.scan("cities").select(*keys, won=True), keys, "left")
        .with_columns(pl.col("dealt", "won").fill_null(False))
    )
