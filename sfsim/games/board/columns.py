"""The tables of a board game run."""

from sfsim.games.columns import GAME, PLAYERS_COLUMNS, SEAT, TICKETS_COLUMNS, games_columns
from sfsim.games.interface import Column

END_REASONS = ("cars", "stalled")

TABLES = {
    "games": (
        *games_columns(END_REASONS),
        Column("reshuffles", "Times that the discards became a new deck."),
        Column("dry_turns", "Turns that began with no card left to draw blind."),
        Column("inexact_path", "Whether a longest-path search reached its step limit.", "flag"),
    ),
    "players": (
        *PLAYERS_COLUMNS,
        Column(
            "longest_path", "Spaces in the longest trail; null if it scores nothing.", "optional"
        ),
    ),
    "tickets": TICKETS_COLUMNS,
    "claims": (
        GAME,
        SEAT,
        Column("turn", "The turn of the claim, from 1."),
        Column("lane", "Its row in the edition's routes, from 0."),
        Column("wilds", "Wild cards paid."),
        Column("souvenir", "The location whose token was taken, or null.", "optional"),
    ),
    "placements": (
        GAME,
        SEAT,
        Column("location", "Its row in the edition's locations, from 0."),
        Column("tokens", "Tokens in the stack."),
    ),
}
