"""Rules 13 to 15, by brute force."""

from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import product


def by_seat(values, seat):
    return values[seat] if seat < len(values) else 0


def at_count(edition, players):
    """The edition with each table by player count read off. Other tables have names for keys."""
    rules = dict(edition.rules)
    for key, value in rules.items():
        if isinstance(value, dict) and value and all(count.isdigit() for count in value):
            rules[key] = value[min(sorted(value), key=lambda count: abs(int(count) - players))]
    return replace(edition, rules=rules)


def fate_of_rejects(rules, turn):
    if turn == 0 and rules["rejected_opening_tickets"] != "as_rejected_tickets":
        return rules["rejected_opening_tickets"]
    return rules["rejected_tickets"]


def reach(lanes, start):
    """The locations that these lanes join to `start`."""
    reached = {start}
    while True:
        ends = [{lane.start, lane.end} for lane in lanes]
        grown = reached.union(*(pair for pair in ends if pair & reached))
        if grown == reached:
            return reached
        reached = grown


def is_connected(ticket, lanes):
    return ticket.end in reach(lanes, ticket.start)


def longest_trail(lanes):
    @cache
    def onward(at, unused):
        best = 0
        for number in unused:
            lane = lanes[number]
            if at in (lane.start, lane.end):
                beyond = lane.end if at == lane.start else lane.start
                best = max(best, lane.length + onward(beyond, unused - {number}))
        return best

    return max((onward(at, frozenset(range(len(lanes)))) for at in _touched(lanes)), default=0)


def ticket_tally(edition, lanes, tickets):
    """The points, and the number completed."""
    done = [ticket.points for ticket in tickets if is_connected(ticket, lanes)]
    failed = [ticket.points for ticket in tickets if not is_connected(ticket, lanes)]
    factor = Decimal(str(edition.rules["failed_ticket_factor"]))
    lost = sum(int((points * factor).to_integral_value(ROUND_HALF_UP)) for points in failed)
    return sum(done) - lost, len(done)


def best_tally(edition, seat, lanes, tickets, stations):
    """Over every choice of a rival's lane, at each of the locations `stations`."""
    theirs = [lane for rival, held in enumerate(lanes) if rival != seat for lane in held]
    options = [
        [lane for lane in theirs if at in (lane.start, lane.end)] or [None] for at in stations
    ]
    loans = ([lane for lane in loan if lane] for loan in product(*options))
    return max(ticket_tally(edition, lanes[seat] + loan, tickets) for loan in loans)


def score(edition, lanes, tickets, symbols, stations):
    """Each seat's row of the `players` table, from all that it has built and holds."""
    rules = edition.rules
    rows = [_own_points(edition, *held) for held in zip(lanes, symbols, strict=True)]
    for seat, row in enumerate(rows):
        points, done = best_tally(edition, seat, lanes, tickets[seat], stations[seat])
        row["ticket_points"], row["tickets_completed"] = points, done
        row["tickets_failed"] = len(tickets[seat]) - done
        row["bonus_points"] += rules["station_points"] * (rules["stations"] - len(stations[seat]))
        if rules["stations"]:
            row["stations"] = len(stations[seat])
    most_tickets = max(row["tickets_completed"] for row in rows)
    longest = max(row["longest_path"] or 0 for row in rows)
    ranks = []
    for seat, row in enumerate(rows):
        holds_path = longest > 0 and row["longest_path"] == longest
        if holds_path:
            row["bonus_points"] += rules["longest_path_bonus"]
        if most_tickets > 0 and row["tickets_completed"] == most_tickets:
            row["bonus_points"] += rules["most_tickets_bonus"]
        row["bonus_points"] += by_seat(rules["seat_points"], seat)
        row["score"] = sum(points for name, points in row.items() if name.endswith("_points"))
        merits = {
            "tickets": row["tickets_completed"],
            "longest_path_bonus": holds_path,
            "souvenirs": row["souvenirs"],
            "cars_left": row["cars_left"],
            "later_seat": seat,
            "earlier_seat": -seat,
            "fewest_stations": -len(stations[seat]),
        }
        ranks.append((row["score"], *(merits[name] for name in rules["tie_breaks"])))
    for row, rank in zip(rows, ranks, strict=True):
        row["win_share"] = 1 / ranks.count(rank) if rank == max(ranks) else 0
    return rows


def _own_points(edition, lanes, symbols):
    rules = edition.rules
    has_sites = any(place.souvenir_site for place in edition.locations)
    attractions = sum(edition.locations[at].attraction for at in _touched(lanes))
    return {
        "route_points": sum(rules["route_points"][lane.length - 1] for lane in lanes),
        "souvenir_points": rules["souvenir_points"][: len(symbols) + 1][-1] * has_sites,
        "bonus_points": attractions * rules["attraction_points"]
        + sum(_joined_districts(edition, lanes)) * rules["district_factor"],
        "souvenirs": len(symbols),
        "cars_left": rules["cars"] - sum(lane.length for lane in lanes),
        "longest_path": longest_trail(lanes) if rules["longest_path_bonus"] else None,
    }


def _joined_districts(edition, lanes):
    for district in {location.district for location in edition.locations}:
        members = {at for at, place in enumerate(edition.locations) if place.district == district}
        if members <= _touched(lanes) and members <= reach(lanes, min(members)):
            yield district


def _touched(lanes):
    return {at for lane in lanes for at in (lane.start, lane.end)}
