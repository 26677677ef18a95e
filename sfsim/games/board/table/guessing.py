"""Filling in what a position leaves out. Each guess that could matter is put in a sentence."""

from collections import Counter
from collections.abc import Iterator

from sfsim.editions.keys import for_seats
from sfsim.games.board.table.model import TablePosition, TableSeat
from sfsim.text.wording import counted, listed

_FULL_DRAWS = 0.9  # of a turn's cards: face-up wilds cut some turns short


def infer_spare_stacks(table: TablePosition) -> Iterator[str]:
    """A souvenir shows where a stack was. This comes before the checks."""
    for place in [place for seat in table.seats for place in seat.souvenirs or ()]:
        if place not in table.stacks and len(table.spare_stacks) < table.edition.spare_stacks:
            table.spare_stacks.append(place)
    if missing := max(table.edition.spare_stacks - len(table.spare_stacks), 0):
        yield f"`spare_stacks` leaves {counted(missing, 'stack')} unplaced, and so out of play."


def fill_in(table: TablePosition) -> Iterator[str]:
    """After the checks. Only `turns_left` may stay unknown."""
    table.own.cards, table.own.tickets = table.hand.total(), len(table.tickets)
    yield from _guess_souvenirs(table)
    yield from _guess_tickets(table)
    if table.turn is None:
        known = [n for n, seat in enumerate(table.seats, 1) if seat.cards is not None]
        rounds = [_turns_taken(table, number) - (number < table.seat) for number in known]
        table.turn = max(round(sum(rounds) / len(rounds)), 0) * len(table.seats) + table.seat
    yield from _guess_cards(table, table.turn)
    if table.discards is None:
        table.discards = Counter()  # so any card that is not in sight may be drawn next


def _cards_dealt(table: TablePosition, number: int) -> int:
    rules = table.edition.rules
    return int(rules["starting_hand"]) + for_seats(rules["seat_cards"], number)[number - 1]


def _tickets_dealt(table: TablePosition, number: int) -> int:
    extra = for_seats(table.edition.rules["seat_tickets"], number)[number - 1]
    return table.edition.dealt_tickets + extra


def _cards_spent(table: TablePosition, seat: TableSeat) -> int:
    on_stations = sum(range(len(seat.stations) + 1))
    return int(table.edition.rules["cars"]) - table.cars_left(seat) + on_stations


def _other_turns(table: TablePosition, number: int) -> float:
    """Those in which a seat drew no cards."""
    seat, rules = table.seats[number - 1], table.edition.rules
    later = (seat.tickets or 0) - _tickets_dealt(table, number)
    ticket_turns = max(later, 0) * 2 / int(rules["drawn_tickets"] + rules["drawn_keep"])
    return len(seat.lanes) + len(seat.stations) + ticket_turns


def _turns_taken(table: TablePosition, number: int) -> float:
    seat = table.seats[number - 1]
    drawn = (seat.cards or 0) + _cards_spent(table, seat) - table.drawn * (seat is table.own)
    drawn -= _cards_dealt(table, number)
    per_turn = _FULL_DRAWS * int(table.edition.rules["cards_per_turn"])
    return _other_turns(table, number) + max(drawn, 0) / per_turn


def _guess_cards(table: TablePosition, turn: int) -> Iterator[str]:
    rules = table.edition.rules
    for number, seat in table.rivals.items():
        if seat.cards is None:
            turns = (turn - 1) // len(table.seats) + (number < table.seat)
            drawn = (turns - _other_turns(table, number)) * _FULL_DRAWS * rules["cards_per_turn"]
            held = _cards_dealt(table, number) - _cards_spent(table, seat)
            most = seat.seen.total() + table.cards_to_draw // 2
            guess = min(round(held + drawn), most, rules["hand_limit"] or most)
            seat.cards = max(guess, seat.seen.total())
            yield f"Seat {number} is taken to hold {counted(seat.cards, 'card')}."


def _guess_tickets(table: TablePosition) -> Iterator[str]:
    rules, seats = table.edition.rules, dict(enumerate(table.seats, 1))
    dealt = {number: _tickets_dealt(table, number) for number in seats}
    held = [rules["opening_keep"] if s.tickets is None else s.tickets for s in seats.values()]
    spare = table.tickets_in_play - sum(held) - len(table.offered) - (table.tickets_left or 0)
    for number, seat in table.rivals.items():
        if seat.tickets is None:
            more = min((dealt[number] - rules["opening_keep"] + 1) // 2, spare)
            seat.tickets, spare = rules["opening_keep"] + more, spare - more
            yield f"Seat {number} is taken to hold {counted(seat.tickets, 'ticket')}."
    if table.tickets_left is None:
        if not table.opening_rejects_return:
            spare -= sum(max(dealt[n] - (seat.tickets or 0), 0) for n, seat in seats.items())
        table.tickets_left = max(spare, 0)


def _guess_souvenirs(table: TablePosition) -> Iterator[str]:
    """As if the seats had claimed their routes turn about, in the order listed."""
    edition, left = table.edition, Counter(table.stacks)
    left.subtract(place for seat in table.seats for place in seat.souvenirs or ())
    unknown = {n: seat for n, seat in enumerate(table.seats, 1) if seat.souvenirs is None}
    taken: dict[int, list[int]] = {number: [] for number in unknown}
    claims = [(at, n, lane) for n, seat in unknown.items() for at, lane in enumerate(seat.lanes)]
    for _, number, lane in sorted(claims):
        ends = [end for end in edition.lanes[lane].link if left[end] and end not in taken[number]]
        taken[number] += ends[: edition.rules["souvenirs_per_claim"]]
        left.subtract(ends[: edition.rules["souvenirs_per_claim"]])
    for number, seat in unknown.items():
        seat.souvenirs = taken[number]
        if seat.souvenirs:
            names = listed(edition.locations[place].name for place in seat.souvenirs)
            yield f"Seat {number} is taken to hold the souvenirs of {names}."
