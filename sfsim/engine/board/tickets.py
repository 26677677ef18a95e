"""The ticket deck."""

from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.editions.limits import MAX_TICKETS
from sfsim.engine.board.state import LEFT_THE_GAME, Board, Player, State, Ticket


@kernel
def offer_tickets(state: State, seat: int, count: int) -> None:
    public, own = state.public, state.private[seat]
    own.offer_size = min(count, public.tickets_left)
    for index in range(own.offer_size):
        own.offer[index] = state.decks.tickets[(public.tickets_drawn + index) % MAX_TICKETS]
    public.tickets_drawn += own.offer_size
    public.tickets_left -= own.offer_size


@kernel
def keep_tickets(board: Board, state: State, kept: int) -> None:
    public = state.public
    own, player = state.private[public.seat], public.players[public.seat]
    for index in range(own.offer_size):
        ticket = own.offer[index]
        if (kept >> index) & 1:
            own.tickets[player.ticket_count] = ticket
            player.ticket_count += 1
        elif board.rejects_return:
            state.decks.tickets[(public.tickets_drawn + public.tickets_left) % MAX_TICKETS] = ticket
            public.tickets_left += 1
            own.rejected[ticket] = public.tickets_drawn + public.tickets_left
        else:
            own.rejected[ticket] = LEFT_THE_GAME
    own.offer_size = 0


@inline_kernel
def is_connected(player: Player, ticket: Ticket) -> bool:
    return player.network[ticket.start] == player.network[ticket.end]
