"""Playing games that all begin as one player's did, for advice on the set-up."""

from numpy import int16, int64

from sfsim.bots.board.plan import reset_minds
from sfsim.bots.board.rollouts import next_move, play_out
from sfsim.editions.limits import MAX_LOCATIONS, MAX_OFFER
from sfsim.engine.board.layout import CARD_KINDS, NONE, OPENING, PLACING
from sfsim.engine.board.legal import may_place_at
from sfsim.engine.board.moves import KEEP_TICKETS, PLACE_STACK, move_of
from sfsim.engine.board.play import apply_move
from sfsim.engine.board.setup import deal_cards, deal_tickets, lay_table
from sfsim.engine.jit import Array, Record, entry_point, inline_kernel
from sfsim.engine.records import record_type

# What is NONE is left to chance or to the bot.
SCRIPT = record_type(
    ("seat", int64),
    ("kept", int64),  # as bits of `tickets`
    ("tickets", int16, (MAX_OFFER,)),
    ("hand", int16, (CARD_KINDS,)),  # some or all of the seat's starting cards
    ("stacks", int16, (MAX_LOCATIONS,)),  # where each spare stack goes, if that place is free
)


@entry_point
def play_openings(
    brief: Record,
    script: Record,
    playout: Record,
    minds: Array,
    seed: int,
    first_deal: int,
    results: Array,
) -> None:
    """Fill `results[deal]` for the script's seat."""
    board, state = brief.board, playout.state
    for index in range(len(results)):
        lay_table(board, state, seed, first_deal + index)
        deal_cards(board, state, script.seat, script.hand)
        deal_tickets(board, state)
        _swap_in_tickets(board, state, script)
        reset_minds(board, minds, seed, first_deal + index)
        while state.table.turn == 0:
            apply_move(board, state, _set_up_move(brief, script, state, minds))
        play_out(brief, playout, minds, next_move(brief, state, minds), script.seat, results[index])


@inline_kernel
def _swap_in_tickets(board: Record, state: Record, script: Record) -> None:
    """Swaps leave the other tickets in a uniformly random order."""
    deck, dealt = state.decks.tickets, board.opening_tickets
    for index in range(dealt):
        wanted, found = script.seat * dealt + index, 0
        while deck[found] != script.tickets[index]:
            found += 1
        deck[wanted], deck[found] = deck[found], deck[wanted]
    for seat in range(board.players):
        for index in range(dealt):
            state.holdings[seat].offer[index] = deck[seat * dealt + index]


@inline_kernel
def _set_up_move(brief: Record, script: Record, state: Record, minds: Array) -> int:
    table = state.table
    if table.phase == OPENING and table.seat == script.seat and script.kept != NONE:
        return move_of(KEEP_TICKETS, script.kept)
    if table.phase == PLACING:
        location = script.stacks[table.spares_placed]
        if location != NONE and may_place_at(brief.board, table, location):
            return move_of(PLACE_STACK, location)
    return next_move(brief, state, minds)
