"""The columns that every family's tables begin with."""

from sfsim.games.interface import Column

GAME = Column("game", "The game's number, from 0.")
SEAT = Column("seat", "The seat, from 1.")


def games_columns(end_reasons: tuple[str, ...]) -> tuple[Column, ...]:
    return (
        GAME,
        Column("turns", "Turns taken by all players."),
        Column("end_reason", "Why the game ended.", "label", end_reasons),
        Column("trigger_seat", "Who set off the last round; null if nobody did.", "optional"),
    )


PLAYERS_COLUMNS = (
    GAME,
    SEAT,
    Column("bot", "Who played the seat.", "bot"),
    Column("score", "The sum of the four kinds of points that follow."),
    Column("route_points", "Points for lanes."),
    Column("ticket_points", "Completed tickets less failed ones."),
    Column("souvenir_points", "Points for the set of souvenirs."),
    Column("bonus_points", "All bonuses, and any handicap."),
    Column("tickets_completed", "Tickets completed."),
    Column("tickets_failed", "Tickets kept and not completed."),
    Column("souvenirs", "Symbols collected."),
    Column("cars_left", "Cars unspent."),
    Column("win_share", "1 for a win, 1/k for a win shared by k, else 0.", "share"),
    Column("halfway_points", "The standing after half of the game's turns."),
    Column("blocked", "Times that a rival broke the bot's plan; null if it has none.", "optional"),
)

TICKETS_COLUMNS = (
    GAME,
    SEAT,
    Column("ticket", "Its row in the edition's tickets, from 0."),
    Column("turn", "The turn of the offer; 0 is the opening deal."),
    Column("kept", "Whether the seat kept it.", "flag"),
    Column("completed", "Whether the seat kept and completed it.", "flag"),
)
