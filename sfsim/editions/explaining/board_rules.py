"""A sentence for each rule key of the board games."""

from operator import attrgetter

from sfsim.editions.explaining.phrases import (
    ORDINALS,
    Change,
    Saying,
    by_seat,
    choice,
    number,
    only_if,
    sentence,
)
from sfsim.editions.explaining.shared_rules import SHARED
from sfsim.text.wording import counted, listed

_TIE_WINNERS = {
    "tickets": "completed the most tickets",
    "longest_path_bonus": "holds the bonus for the longest path",
    "souvenirs": "has the most souvenirs",
    "cars_left": "has the most cars left",
    "fewest_stations": "built the fewest stations",
    "later_seat": "comes later in the turn order",
    "earlier_seat": "comes earlier in the turn order",
}
_UNDER, _OUT = "go under the ticket deck", "leave the game"
_has_souvenirs = attrgetter("has_souvenirs")


def _last_round(change: Change) -> str:
    cars = change.edition.rules["end_at_cars"]
    left = f"is down to {counted(cars, 'car')} or fewer" if cars else "has no cars left"
    follows = {
        "one_turn_each": "everyone has one more turn",
        "equal_turns": "only finish the round, so that all have had as many turns",
        "equal_turns_and_one": "finish the round, and then everyone has one more turn",
    }
    return f"When a player {left}, {follows[change.edition.rules['last_round']]}."


def _route_points(change: Change) -> str:
    clauses: list[str] = []
    for length in sorted({lane.length for lane in change.edition.lanes}):
        new, old = change.new[length - 1], change.old[length - 1 : length]
        if [new] != old:
            usual = f" (usually {old[0]})" if old else ""
            clauses.append(
                f"one of {length} scores {new}{usual}"
                if clauses
                else f"a route of {counted(length, 'space')} scores {counted(new, 'point')}{usual}"
            )
    return sentence(clauses) if clauses else ""


def _double_routes(change: Change) -> str:
    is_open = change.players >= change.new
    if is_open == (change.players >= change.old):
        return ""
    if is_open:
        return "Both halves of a double route may be claimed, by different players."
    return "Once one half of a double route is claimed, the other is closed."


def _souvenir_points(change: Change) -> str:
    if not any(change.new):
        return "Souvenirs score nothing."
    if len(change.new) == 1:
        return f"Everyone scores {counted(change.new[0], 'point')}, with any souvenirs or none."
    first = 0 if change.new[0] else 1
    held = [*map(str, range(first, len(change.new) - 1)), f"{len(change.new) - 1} or more"]
    scores = (f"{points} for {n}" for n, points in zip(held, change.new[first:], strict=True))
    return f"Different souvenirs score these points: {listed(scores)}."


def _spare_stacks(change: Change) -> str:
    rules, stacks = change.edition.rules, change.edition.spare_stacks
    if not stacks:
        return "Place no spare souvenir stacks."
    some = counted(stacks, "spare souvenir stack")
    if rules["souvenir_placement"] == "random":
        return f"Place {some} by lot, on locations that have none."
    if placers := rules["spare_stack_seats"]:
        if len(set(placers)) == 1:
            return sentence([f"{change.who(placers[:1])} places {some}"])
        order = ", then the ".join(ORDINALS[seat - 1] for seat in placers)
        return f"Players place {some}, one at a time: the {order}."
    is_late = rules["souvenir_placement"] == "late_seats"
    if stacks == 1 or change.players == 2:
        return sentence([f"{change.who([change.players if is_late else 1])} places {some}"])
    way, skipped = ("the last player backwards", "first") if is_late else ("the first on", "last")
    passing = f", passing over the {skipped}" * (stacks >= change.players)
    return f"Players place {some}, one at a time, from {way}{passing}."


def _rejected_opening_tickets(change: Change) -> str:
    later = change.edition.rules["rejected_tickets"]
    fate = later if change.new == "as_rejected_tickets" else change.new
    return f"Tickets given up at the start {_OUT if fate == 'removed' else _UNDER}."


def _rejected_tickets(change: Change) -> str:
    at_start = change.edition.rules["rejected_opening_tickets"]
    when = "" if at_start in ("as_rejected_tickets", change.new) else " during play"
    return f"Tickets given up{when} {_OUT if change.new == 'removed' else _UNDER}."


def _stations(change: Change) -> str:
    if change.old or not change.new:
        return number("Everyone has {}", "station", if_none="Play without stations")(change)
    return (
        f"Everyone has {counted(change.new, 'station')}: as a turn, build one on a location that "
        "has none (your first costs 1 card, your second 2 of one colour, and so on), and at the "
        "end use one rival's route from there for your tickets."
    )


def _tunnels(change: Change) -> str:
    if not change.new:
        return "Tunnels are ordinary routes."
    turned = f"To claim a tunnel, turn up {counted(change.new, 'card')}"
    if change.old:
        return f"{turned} (usually {change.old})."
    return (
        f"{turned}: each that is wild or of the colour you paid costs one more such card, or else "
        "take your cards back and end your turn."
    )


def _tie_breaks(change: Change) -> str:
    if not change.new:
        return "Players who tie on points share the win."
    winners = []
    for name in change.new:
        winners.append(_TIE_WINNERS[name])
        if name.endswith("_seat"):  # it decides every tie
            break
    return f"A tie on points goes to whoever {', then to whoever '.join(winners)}."


BOARD_SAYINGS: dict[str, Saying] = SHARED | {
    "cars": number("Everyone starts with {}", "car"),
    "end_at_cars": _last_round,
    "last_round": _last_round,
    "flush_at_wilds": number(
        "Replace the face-up cards whenever they show {}",
        "wild card",
        if_none="Never replace the face-up cards for showing wild cards",
    ),
    "refill_row": choice(
        at_once="Replace a face-up card as soon as it is taken",
        end_of_turn="Replace the face-up cards that you took only when your turn is over",
    ),
    "seat_tickets": by_seat("ticket", " to choose from at the start"),
    "long_tickets": number(
        "Also deal everyone {} to choose from at the start, and put the other long ones away",
        "long ticket",
        if_none="Shuffle the long tickets in with the others",
    ),
    "rejected_tickets": _rejected_tickets,
    "rejected_opening_tickets": _rejected_opening_tickets,
    "route_points": _route_points,
    "max_wilds_per_claim": number(
        "Pay for a route with at most {}, beyond those that a ferry needs",
        "wild card",
        if_none="Pay for a route with as many wild cards as you like",
    ),
    "tunnel_cards": only_if(lambda edition: any(x.tunnel for x in edition.lanes), _tunnels),
    "stations": _stations,
    "station_points": only_if(
        lambda edition: edition.rules["stations"],
        number("Each station that you have not built scores {}", "point"),
    ),
    "second_lane_min_players": _double_routes,
    "souvenir_points": only_if(_has_souvenirs, _souvenir_points),
    "souvenirs_per_claim": only_if(
        _has_souvenirs,
        lambda change: (
            "When you claim a route, take a souvenir from "
            f"{'each end' if change.new > 1 else 'one end only'}."
        ),
    ),
    "souvenir_stack_size": only_if(
        _has_souvenirs,
        number(
            "Put {} on each souvenir site", "token", if_none="Put no tokens on the souvenir sites"
        ),
    ),
    "spare_stacks": only_if(_has_souvenirs, _spare_stacks),
    "spare_stack_size": only_if(
        attrgetter("spare_stacks"), number("Each spare souvenir stack has {}", "token")
    ),
    "souvenir_placement": only_if(_has_souvenirs, _spare_stacks),
    "spare_stack_seats": only_if(_has_souvenirs, _spare_stacks),
    "longest_path_bonus": number(
        "The longest continuous path scores {}, for all who tie",
        "point",
        if_none="The longest path scores nothing",
    ),
    "most_tickets_bonus": number(
        "The most completed tickets score {}, for all who tie",
        "extra point",
        if_none="There is no bonus for the most tickets",
    ),
    "attraction_points": only_if(
        lambda edition: any(place.attraction for place in edition.locations),
        number("Each attraction that your routes touch scores {}", "point"),
    ),
    "district_factor": only_if(
        lambda edition: any(place.district for place in edition.locations),
        lambda change: (
            f"A district that you have joined up scores its number times {change.new}."
            if change.new
            else "Districts score nothing."
        ),
    ),
    "tie_breaks": _tie_breaks,
}
