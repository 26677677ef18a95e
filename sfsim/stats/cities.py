"""What is a Big City worth? Chance deals the opening tickets that name it."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from sfsim.editions.cards_checks import big_cities
from sfsim.editions.model import Edition
from sfsim.errors import InputError
from sfsim.runs.parts import Part, Values
from sfsim.runs.stored import StoredRun
from sfsim.stats.contest import clear_ends
from sfsim.stats.estimates import beside, differences, judge, shares
from sfsim.stats.findings import Findings, bound, verdict_note
from sfsim.stats.moments import PerDeal
from sfsim.stats.opening import dealt_tickets, hands
from sfsim.stats.outcomes import by_seat, rows_of
from sfsim.stats.prose import TOO_FEW, from_to, low_and_high
from sfsim.stats.statistic import Played, Statistic
from sfsim.stats.sums import WIN, Sums

_EFFECT = ("effect", "effect_low", "effect_high")
_OTHERS = ("win_share_not_dealt", "won_rate", "held_by_winner", "win_share_won")


def _tally(part: Part) -> dict[str, Sums]:
    """By `place`, which is a city's in `big_cities`."""
    dealt, won = _dealt_and_won(part)
    wins, size = by_seat(part, "win_share"), part.lineup.games_per_deal

    def win_share(seats: Values) -> PerDeal:
        return PerDeal.of((seats * wins).sum(axis=1), seats.sum(axis=1), size, WIN)

    measures = {
        "win_share_dealt": win_share(dealt),
        "win_share_not_dealt": win_share(~dealt),
        "won_rate": PerDeal.of(won.max(axis=1), None, size),
        "held_by_winner": PerDeal.of((won * wins).sum(axis=1), None, size, WIN),
        "win_share_won": win_share(won),
    }
    effect = measures["win_share_dealt"].tally_against(measures["win_share_not_dealt"], "place")
    return {name: measure.tally("place") for name, measure in measures.items()} | {"effect": effect}


def _dealt_and_won(part: Part) -> tuple[Values, Values]:
    """Cities by seats by games: whether the seat was dealt a ticket naming it, and won it."""
    places, awards = [*big_cities(part.edition)], rows_of(part, "cities")
    names = np.pad(_cities_named(part.edition), [(0, 0), (0, 1)])  # the last is for no ticket
    dealt = names.take(hands(dealt_tickets(part)), axis=1).max(axis=1, initial=False)
    won = np.zeros((len(part.edition.locations), dealt.shape[1]), np.bool_)
    won[awards["location"], awards.slots] = True
    shape = len(places), len(part.games), part.lineup.players
    return dealt.reshape(shape).mT.copy(), won[places].reshape(shape).mT.copy()


def _finish(sums: Mapping[str, Sums], run: Played) -> Findings:
    places = dict(enumerate(big_cities(run.edition)))
    location = pl.col("place").replace_strict(places, return_dtype=pl.Int32)
    total = {name: one.frame().with_columns(location=location) for name, one in sums.items()}
    # Most seats are dealt a ticket for any one city, so the fair share would hide the effect.
    judged = judge(differences(total["effect"]))
    frame = _city_labels(run.edition)
    for columns in _estimates(total, judged):
        frame = frame.join(columns, "location", "left")
    frame = frame.with_columns(pl.col("dealt", "won").fill_null(0))
    others = (name + end for name in _OTHERS for end in ("", "_low", "_high"))
    return Findings(
        frame.sort("effect", "location", descending=[True, False], nulls_last=True),
        ("win_share_dealt", "low", "high", *_EFFECT, *others),
        (
            "The effect is the win share of a player dealt an opening ticket that names the city, "
            "less that of a player dealt none. Chance deals them, so it shows what those tickets "
            f"and the bonus are worth together. {low_and_high('effect')}",
            "Descriptive only: the share of games in which the bonus is won, the share of wins in "
            "which the winner holds it, and the win share of a player who won it.",
            verdict_note(judged, "difference", "a player dealt none"),
        ),
        ("city", "bonus", "dealt", "win_share_dealt", *_EFFECT, "flagged", *_OTHERS[1:]),
        (_answer(frame, judged),),
        dict.fromkeys(("win_share_dealt", *_EFFECT, *_OTHERS[1:3]), "dealt") | {_OTHERS[3]: "won"},
        _OTHERS[1:],
    )


def _answer(frame: pl.DataFrame, judged: pl.DataFrame) -> str:
    if judged["p_holm"].is_null().all():
        return f"Big Cities: {TOO_FEW}."
    ends = [
        f"Being dealt one for {row['city']} takes a player's share of the wins "
        f"{from_to(row['win_share_not_dealt'], row['win_share_dealt'])}."
        for row in clear_ends(frame)
        if row
    ]
    if ends:
        return " ".join(["It matters which Big City an opening ticket names.", *ends])
    return (
        "No Big City is clearly good or bad: a ticket for one changes a player's wins by at most "
        f"{bound(judged, 'difference')}."
    )


def has_cities(run: StoredRun) -> bool:
    return bool(run.edition.rules.get("big_cities"))


def _estimates(total: Mapping[str, pl.DataFrame], judged: pl.DataFrame) -> Iterator[pl.DataFrame]:
    dealt = shares(total["win_share_dealt"])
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
    yield shares(total["win_share_won"]).select("location", won="count")
    for name in _OTHERS:
        yield beside(shares(total[name]), "location", name)


def _refuse_no_cities(run: StoredRun) -> None:
    if not has_cities(run):
        raise InputError(
            f"{run.edition.name}, as played in {run.folder}, has no Big Cities. They belong to "
            "--edition card_game. Try stats seats or stats tickets."
        )


def _city_labels(edition: Edition) -> pl.DataFrame:
    """`location`, `city`, `bonus`, and how many `tickets` name it."""
    counts = _cities_named(edition).sum(axis=1).tolist()
    rows = [
        (place, edition.locations[place].name, bonus, count)
        for (place, bonus), count in zip(big_cities(edition).items(), counts, strict=True)
    ]
    schema = {"location": pl.Int32, "city": pl.String, "bonus": pl.Int32, "tickets": pl.Int32}
    return pl.DataFrame(rows, schema, orient="row")


def _cities_named(edition: Edition) -> Values:
    """Cities by tickets."""
    ends = [(ticket.start, ticket.end) for ticket in edition.tickets]
    return np.array([[place in pair for pair in ends] for place in big_cities(edition)])


CITIES = Statistic(_tally, _finish, ("cities", "tickets"), _refuse_no_cities)
