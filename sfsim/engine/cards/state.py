"""The records of one game. A bot is given SETUP, PUBLIC and its own PRIVATE, and nothing else."""

from typing import Any

import numpy as np

from sfsim.editions import limits
from sfsim.engine.records import record_type
from sfsim.engine.streams import STREAM

WILD = limits.MAX_CARD_COLOURS  # a card is its colour's number, or this
GAP = -1
NOBODY = -1

OPENING, ACTING, DRAWING, KEEPING, OVER = range(5)

_MAX_DECK = limits.MAX_CARD_COLOURS * limits.MAX_CARDS_PER_COLOUR + limits.MAX_WILDS
_TICKETS = limits.MAX_CARD_TICKETS
_CITIES = limits.MAX_BIG_CITIES
_SEATS = limits.MAX_PLAYERS


def _record(wholes: str, *others: tuple[Any, ...]) -> np.dtype:
    return record_type(*((name, np.int64) for name in wholes.split()), *others)


TICKET = _record(
    "points penalty "
    "dots "  # a tally
    "cities "  # a bit for each Big City that it counts for
    "rank"  # what an allotment maximises: points, then tickets, then the cities' bonuses
)

# The rule keys that kernels read as they are.
PLAIN_RULES = (
    "cards_per_colour wild_cards starting_wilds round_cards row_size cards_per_turn "
    "face_up_wild_counts hand_limit shortest_suit suit_coloured_cards trio_size trio_wilds "
    "robber_wilds_count opening_tickets opening_keep drawn_tickets drawn_keep "
    "early_tickets_count closing_advances stall_laps city_min_tickets"
)

SETUP = _record(
    f"{PLAIN_RULES} players rounds colours wilds_advance_first robbed_wilds_return "
    "rejects_return rejects_are_shuffled completed_return last_lap_turns tied_cities_score "
    "tied_cities_split ties_are_broken ticket_count city_count "
    "every_colour",  # the set of colours in the deck
    ("starting_hands", np.int64, _SEATS),
    ("seat_points", np.int64, _SEATS),
    ("city_points", np.int64, _CITIES),
    ("city_locations", np.int64, _CITIES),
    ("city_tickets", np.int64, _CITIES),  # the set of tickets that count for each
    ("tickets", TICKET, _TICKETS),
)

# What everyone knows of one player.
SEAT = _record(
    "yard yard_wilds "  # tallies: each Railyard row's coloured cards, and its locomotives
    "hand_size ticket_points tickets_completed tickets_failed "
    "just_completed "  # the set of tickets completed at the latest scoring
    "counted_tickets "  # the completed tickets that break a tie
    "city_points cities_won score "
    "winners",  # how many share its win; 0 for a loser
    ("city_tickets", np.int16, _CITIES),
    ("city_awards", np.int16, _CITIES),  # points; NOBODY where it did not win the city
)

PUBLIC = _record(
    "phase round turn seat deck_size ticket_deck_size discards discarded_wilds "
    "draw_budget "
    "on_show "  # a tally of the display's coloured cards
    "rows "  # a tally of the length of each colour's row, whoever's Railyard it is in
    "played "  # a tally of the coloured cards played in this round
    "last_lap_turns "  # turns left in the last lap, this one included; 0 before it starts
    "last_active_turn trigger_seat stalled inexact",
    ("display", np.int64, limits.MAX_ROW),
    ("seats", SEAT, _SEATS),
)

PRIVATE = _record(
    "hand hand_wilds stack stack_wilds "
    "advanced advanced_wilds "  # what its latest advance moved
    "tickets dots "  # the set of open tickets, a bit for each, and the tally of their dots
    "offer_size",
    ("offer", np.int8, limits.MAX_OFFER),
)

# Both decks are drawn from their ends.
DECKS = _record(
    "",
    ("card_stream", STREAM),
    ("ticket_stream", STREAM),
    ("cards", np.int8, _MAX_DECK),
    ("tickets", np.int8, _TICKETS),
)

# Working space for allotting a stack.
SEARCH = _record(
    "size",
    ("tickets", np.int64, _TICKETS),
    ("gains", np.int64, _TICKETS),
    ("gains_from", np.int64, _TICKETS + 1),
    ("prices", np.float64, limits.MAX_CARD_COLOURS),
    ("trial_prices", np.float64, limits.MAX_CARD_COLOURS),
)

STATE = _record(
    "", ("public", PUBLIC), ("private", PRIVATE, _SEATS), ("decks", DECKS), ("search", SEARCH)
)
