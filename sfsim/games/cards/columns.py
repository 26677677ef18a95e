"""The tables of a run of The Card Game."""

from dataclasses import replace

from sfsim.games.columns import GAME, PLAYERS_COLUMNS, SEAT, TICKETS_COLUMNS, games_columns
from sfsim.games.interface import Column

END_REASONS = ("deck", "stalled")

_UNUSED = "Always 0 in this game."
_MEANINGS = {
    "route_points": _UNUSED,
    "souvenir_points": _UNUSED,
    "souvenirs": _UNUSED,
    "cars_left": _UNUSED,
    "bonus_points": "Big City bonuses, and any handicap.",
    "halfway_points": "The tickets completed or payable once half of the game's cards are drawn.",
    "blocked": "Times that a rival robbed it.",
}

TABLES = {
    "games": (
        *games_columns(END_REASONS),
        Column("inexact_allotment", "Whether an allotment reached its step limit.", "flag"),
    ),
    "players": (
        *(replace(c, meaning=_MEANINGS.get(c.name, c.meaning)) for c in PLAYERS_COLUMNS),
        Column("robberies", "Rows that it robbed."),
        Column("cities", "Big City bonuses won."),
    ),
    "tickets": TICKETS_COLUMNS,
    "robberies": (
        GAME,
        SEAT,
        Column("turn", "The turn of the robbery, from 1."),
        Column("victim", "The seat that was robbed."),
        Column("colour", "Its place in the rule `colours`, from 0."),
        Column("played", "Cards in the robber's suit."),
        Column("lost", "Cards in the victim's row."),
    ),
    "cities": (
        GAME,
        SEAT,
        Column("location", "The city's row in the edition's locations, from 0."),
        Column("tickets", "The seat's completed tickets that count for the city."),
        Column("points", "The bonus that it got."),
    ),
}
