"""Playing card games on the engine and handing them to the referee."""

from collections import Counter
from functools import partial

from tests.board_referee import playing
from tests.board_referee.fouls import require
from tests.cards import records
from tests.cards.referee import referee


def take_stock(position, players, lines):
    """Every card and ticket is in one place, counting what lies hidden in the decks."""
    views, state = [position.observe(seat) for seat in range(1, players + 1)], position.snapshot()
    edition = views[0].edition
    rules = edition.rules
    rows = [row for yard in state["railyards"] for row in yard.values()]
    piles = [*state["hands"], *state["stacks"], *rows, state["row"], state["discard"]]
    found = sum(map(Counter, piles), Counter(records.card_deck(position, edition)))
    box = Counter(rules["colours"] * rules["cards_per_colour"] + ["wild"] * rules["wild_cards"])
    require(found == box, "cards are not conserved")
    tickets = [t for view in views for t in (*view.tickets, *view.offered)]
    tickets += records.ticket_deck(position)
    for line in lines:
        if "cities" in line or rules["completed_tickets"] == "kept_out":
            tickets += [ticket for seat in line.get("completed", []) for ticket in seat]
        if line["turn"] and rules["rejected_tickets"] == "removed":
            tickets += set(line.get("offered", [])) - set(line.get("kept", []))
    require(sorted(tickets) == list(range(len(edition.tickets))), "tickets are not conserved")


play_and_referee = partial(playing.play_and_referee, referee=referee, take_stock=take_stock)
