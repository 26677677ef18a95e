"""Rules 24 to 33 and rulings R8 and R9, in plain Python. Tickets are given by number."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations

from scipy.optimize import LinearConstraint, milp

from tests.board_referee.fouls import require
from tests.board_referee.scoring import by_seat

WILD = "wild"
FEW_TICKETS = 10


def can_pay(edition, tickets, stack):
    dots = Counter(colour for number in tickets for colour in edition.tickets[number].cards)
    return (dots - stack).total() <= stack[WILD]


def points(edition, tickets):
    return sum(edition.tickets[number].points for number in tickets)


def cities_named(edition, number):
    ticket = edition.tickets[number]
    ends = {edition.locations[ticket.start].name, edition.locations[ticket.end].name}
    return [city for city in edition.rules["big_cities"] if city in ends]


def allot_by_brute_force(edition, tickets, stack):
    def merit(chosen):
        bonuses = edition.rules["big_cities"]
        named = sum(bonuses[city] for number in chosen for city in cities_named(edition, number))
        return points(edition, chosen), len(chosen), named, [-number for number in chosen]

    sets = (s for size in range(len(tickets) + 1) for s in combinations(sorted(tickets), size))
    return list(max((s for s in sets if can_pay(edition, s, stack)), key=merit))


def allot_by_solver(edition, tickets, stack):
    """A set of most points, then most tickets, where there are too many to try every set."""
    tickets, colours = sorted(tickets), edition.rules["colours"]
    # A variable for each ticket, then one for the locomotives spent as each colour.
    rows = [
        [edition.tickets[n].cards.count(colour) for n in tickets]
        + [-(c == colour) for c in colours]
        for colour in colours
    ]
    rows.append([0] * len(tickets) + [1] * len(colours))
    solved = milp(
        [-64 * edition.tickets[n].points - 1 for n in tickets] + [0] * len(colours),
        constraints=LinearConstraint(rows, ub=[stack[card] for card in (*colours, WILD)]),
        integrality=1,
        bounds=(0, [1] * len(tickets) + [stack[WILD]] * len(colours)),
        options={"mip_rel_gap": 0},
    )
    return [number for number, taken in zip(tickets, solved.x, strict=False) if taken > 0.5]


def check_allotment(edition, tickets, stack, completed):
    require(set(completed) <= set(tickets), "a completed ticket was not held")
    require(can_pay(edition, completed, stack), "the stack does not pay for the completed tickets")
    payable = [number for number in tickets if can_pay(edition, [number], stack)]
    if len(payable) <= FEW_TICKETS:
        best = allot_by_brute_force(edition, payable, stack)
        require(sorted(completed) == best, f"the best allotment is {best}")
    else:
        best = allot_by_solver(edition, payable, stack)
        worths = [(points(edition, chosen), len(chosen)) for chosen in (completed, best)]
        require(worths[0] == worths[1], f"the allotment {best} is better")


def award_cities(edition, counted):
    """For each seat, the cities that it wins, with its tickets there and its points."""
    rules, bonuses = edition.rules, edition.rules["big_cities"]
    tallies = [Counter() for _ in counted]
    for tally, tickets in zip(tallies, counted, strict=True):
        for number in tickets:
            named = sorted(cities_named(edition, number), key=lambda city: -bonuses[city])
            tally.update(named if rules["two_city_tickets"] == "both" else named[:1])
    awards = [{} for _ in counted]
    for city, bonus in bonuses.items():
        most = max(tally[city] for tally in tallies)
        leaders = [seat for seat, tally in enumerate(tallies) if tally[city] == most]
        if most < rules["city_min_tickets"] or (rules["tied_cities"] == "none" and leaders[1:]):
            continue
        for seat in leaders:
            share = bonus // len(leaders) if rules["tied_cities"] == "split" else bonus
            awards[seat][city] = (most, share)
    return awards


def score(edition, completed, counted, failed, awards):
    """Each seat's row of the `players` table."""
    rules, rows, ranks = edition.rules, [], []
    factor = Decimal(str(rules["failed_ticket_factor"]))
    for seat, won in enumerate(awards):
        lost = [points(edition, [number]) * factor for number in failed[seat]]
        net = points(edition, completed[seat])
        net -= sum(int(loss.to_integral_value(ROUND_HALF_UP)) for loss in lost)
        bonus = sum(share for _, share in won.values()) + by_seat(rules["seat_points"], seat)
        counts = {"tickets_completed": len(completed[seat]), "tickets_failed": len(lost)}
        parts = {"score": net + bonus, "ticket_points": net, "bonus_points": bonus}
        rows.append({"seat": seat + 1, "cities": len(won), **parts, **counts})
        breakers = (len(counted[seat]), len(won)) if rules["tie_break"] == "tickets" else ()
        ranks.append((net + bonus, *breakers))
    for row, rank in zip(rows, ranks, strict=True):
        row["win_share"] = 1 / ranks.count(rank) if rank == max(ranks) else 0
    return rows
