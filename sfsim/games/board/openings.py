"""Playing games that all begin as one player's did, for advice on the set-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sfsim.bots.board.search.rollouts import WIN_SHARE, Playout, play_out
from sfsim.bots.board.seats import ask, open_seats
from sfsim.bots.chooser import Handle
from sfsim.bots.spec import Bot
from sfsim.compiled.decorators import entry_point, inline_kernel
from sfsim.compiled.records import Array, Int16s, Record, sized
from sfsim.editions.limits import MAX_LOCATIONS, MAX_OFFER
from sfsim.engine.board.legal import may_place_at
from sfsim.engine.board.moves import KEEP_TICKETS, PLACE_STACK, move_of
from sfsim.engine.board.play import apply_move
from sfsim.engine.board.setup import deal_cards, deal_tickets, lay_table
from sfsim.engine.board.state import (
    CARD_KINDS,
    NONE,
    OPENING,
    PLACING,
    STALLED,
    Board,
    Public,
    State,
)
from sfsim.games.board.actions import card_number
from sfsim.games.board.engine import BoardEngine


@dataclass(frozen=True)
class Opening:
    """How one seat's game began. What is left out goes to chance or to the bot."""

    seat: int  # from 1
    tickets: Sequence[int]  # those that it was dealt
    cards: Mapping[str, int]  # some or all of its starting cards
    kept: Sequence[int] | None
    stacks: Mapping[int, int]  # by spare stack, where it goes if that place is free


class _Script(Record):
    seat: int
    kept: int  # as bits of `tickets`, or NONE
    tickets: Int16s = sized(MAX_OFFER)
    hand: Int16s = sized(CARD_KINDS)
    stacks: Int16s = sized(MAX_LOCATIONS)


def play_openings(
    engine: BoardEngine, bot: Bot, opening: Opening, seed: int, deals: range
) -> tuple[Array, int]:
    """The seat's win share in each deal, with the bot in every seat, and how many stalled."""
    script = _Script()
    script.seat, script.kept, script.stacks[:] = opening.seat - 1, NONE, NONE
    tickets = sorted(opening.tickets, key=lambda ticket: ticket not in engine.edition.long_tickets)
    script.tickets[: len(tickets)] = tickets
    if opening.kept is not None:
        script.kept = sum(1 << tickets.index(ticket) for ticket in opening.kept)
    for spare, location in opening.stacks.items():
        script.stacks[spare] = location
    for card, count in opening.cards.items():
        script.hand[card_number(engine.edition, card)] = count
    handles, results = engine.handles([bot]), np.empty((len(deals), 2))
    bots = handles.records
    stalls = _play_script(engine.board, bots[0], script, Playout(), seed, deals.start, results)
    return results[:, WIN_SHARE], stalls


@entry_point("advice on the opening")
def _play_script(
    board: Board,
    bot: Handle,
    script: _Script,
    playout: Playout,
    seed: int,
    first_deal: int,
    results: Array,
) -> int:
    state, stalls = playout.state, 0
    for index in range(len(results)):
        lay_table(board, state, seed, first_deal + index)
        deal_cards(board, state, script.seat, script.hand)
        deal_tickets(board, state)
        _swap_in_tickets(board, state, script)
        open_seats(board, playout.seats, seed, first_deal + index)
        while state.public.turn == 0:
            move = _scripted_move(board, script, state.public)
            apply_move(board, state, ask(bot, state, playout.seats) if move == NONE else move)
        play_out(board, bot, playout, script.seat, results[index])
        stalls += state.public.end_reason == STALLED
    return stalls


@inline_kernel
def _swap_in_tickets(board: Board, state: State, script: _Script) -> None:
    """Swaps leave the other tickets in a uniformly random order."""
    deck = state.decks.tickets
    for index in range(state.private[script.seat].offer_size):
        wanted, found = _dealt_from(board, script.seat, index), 0
        while deck[found] != script.tickets[index]:
            found += 1
        deck[wanted], deck[found] = deck[found], deck[wanted]
    for seat in range(board.players):
        for index in range(state.private[seat].offer_size):
            state.private[seat].offer[index] = deck[_dealt_from(board, seat, index)]


@inline_kernel
def _dealt_from(board: Board, seat: int, index: int) -> int:
    """Where one of a seat's opening tickets lay. Long ones are dealt first, extras last."""
    if index < board.long_tickets:
        return seat * board.long_tickets + index
    place = (board.players - 1) * board.long_tickets + index
    if index < board.long_tickets + board.opening_tickets:
        return place + seat * board.opening_tickets
    place += (board.players - 1) * board.opening_tickets
    for earlier in range(seat):
        place += board.seat_tickets[earlier]
    return place


@inline_kernel
def _scripted_move(board: Board, script: _Script, public: Public) -> int:
    if public.phase == OPENING and public.seat == script.seat and script.kept != NONE:
        return move_of(KEEP_TICKETS, script.kept)
    if public.phase == PLACING:
        location = script.stacks[public.spares_placed]
        if location != NONE and may_place_at(board, public, location):
            return move_of(PLACE_STACK, location)
    return NONE
