"""What one seat may know, in names and plain containers."""

from dataclasses import dataclass, field

from sfsim.editions.model import Edition
from sfsim.engine.board.layout import NONE
from sfsim.engine.jit import Array, Record
from sfsim.games.board.actions import card_name


@dataclass(frozen=True)
class PlayerView:
    """What everyone can see of one seat."""

    seat: int
    cars: int
    route_points: int
    souvenirs: tuple[str, ...]
    lanes: tuple[int, ...]
    cards: int
    tickets: int
    taken_from_row: dict[str, int]


@dataclass(frozen=True)
class BoardObservation:
    edition: Edition = field(repr=False)
    seat: int
    turn: int
    last_round: bool
    hand: dict[str, int]
    tickets: tuple[int, ...]
    completed: tuple[int, ...]
    offered: tuple[int, ...]
    row: tuple[str | None, ...]
    deck: int
    discard: dict[str, int]
    tickets_left: int
    tokens: dict[str, int]
    players: tuple[PlayerView, ...]


def count_cards(edition: Edition, counts: Array) -> dict[str, int]:
    return {card_name(edition, card): n for card, n in enumerate(counts.tolist()) if n}


def observe(edition: Edition, players: int, table: Record, own: Record) -> BoardObservation:
    player = table["players"][own["seat"]]
    tickets = tuple(own["tickets"][: player["ticket_count"]].tolist())
    network, row = player["network"], table["row"][: edition.rules["row_size"]].tolist()
    stacks = table["stacks"][: table["stack_count"]].tolist()
    return BoardObservation(
        edition=edition,
        seat=int(own["seat"]) + 1,
        turn=int(table["turn"]),
        last_round=bool(table["last_turn"]),
        hand=count_cards(edition, own["hand"]),
        tickets=tickets,
        completed=tuple(
            t
            for t in tickets
            if network[edition.tickets[t].start] == network[edition.tickets[t].end]
        ),
        offered=tuple(own["offer"][: own["offer_size"]].tolist()),
        row=tuple(None if card == NONE else card_name(edition, card) for card in row),
        deck=int(table["deck_size"]),
        discard=count_cards(edition, table["discards"]),
        tickets_left=int(table["tickets_left"]),
        tokens={edition.locations[place].name: int(table["tokens"][place]) for place in stacks},
        players=tuple(_view(edition, table, seat, stacks) for seat in range(players)),
    )


def _view(edition: Edition, table: Record, seat: int, stacks: list[int]) -> PlayerView:
    player, claims = table["players"][seat], table["claims"][: table["claim_count"]]
    collectors = table["collectors"].tolist()
    return PlayerView(
        seat=seat + 1,
        cars=int(player["cars"]),
        route_points=int(player["route_points"]),
        souvenirs=tuple(edition.locations[p].name for p in stacks if collectors[p] >> seat & 1),
        lanes=tuple(claims[table["owner"][claims] == seat].tolist()),
        cards=int(player["hand_size"]),
        tickets=int(player["ticket_count"]),
        taken_from_row=count_cards(edition, player["taken_from_row"]),
    )
