"""The ticket deck."""

from sfsim.editions.limits import MAX_TICKETS
from sfsim.engine.board.layout import LEFT_THE_GAME
from sfsim.engine.jit import Record, inline_kernel, kernel


@kernel
def offer_tickets(state: Record, seat: int, count: int) -> None:
    table, own = state.table, state.holdings[seat]
    own.offer_size = min(count, table.tickets_left)
    for index in range(own.offer_size):
        own.offer[index] = state.decks.tickets[(table.tickets_drawn + index) % MAX_TICKETS]
    table.tickets_drawn += own.offer_size
    table.tickets_left -= own.offer_size


@kernel
def keep_tickets(board: Record, state: Record, kept: int) -> None:
    table = state.table
    own, player = state.holdings[table.seat], table.players[table.seat]
    for index in range(own.offer_size):
        ticket = own.offer[index]
        if (kept >> index) & 1:
            own.tickets[player.ticket_count] = ticket
            player.ticket_count += 1
        elif board.rejects_return:
            state.decks.tickets[(table.tickets_drawn + table.tickets_left) % MAX_TICKETS] = ticket
            table.tickets_left += 1
            own.rejected[ticket] = table.tickets_drawn + table.tickets_left
        else:
            own.rejected[ticket] = LEFT_THE_GAME
    own.offer_size = 0


@inline_kernel
def is_connected(player: Record, ticket: Record) -> bool:
    return player.network[ticket.start] == player.network[ticket.end]
