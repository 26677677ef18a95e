"""Turning up cards at a tunnel. The cards laid down stay in the hand until it is paid for."""

from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.engine.board import moves
from sfsim.engine.board.cards import discard, take_top_card
from sfsim.engine.board.state import WILD, Board, Private, Public, State


@kernel
def turn_up_cards(board: Board, state: State, claim: int) -> None:
    public, tunnel = state.public, state.public.tunnel
    colour, coloured = moves.colour_of(claim), coloured_cards(board, claim)
    _show(public, colour, coloured)
    _show(public, WILD, moves.wilds_of(claim))
    tunnel.claim, tunnel.hits = claim, 0
    tunnel.revealed_count = min(board.tunnel_cards, public.deck_size + public.discard_size)
    for index in range(tunnel.revealed_count):
        tunnel.revealed[index] = card = take_top_card(state)
        public.face_down[card] -= 1
        tunnel.hits += card == WILD or (card == colour and coloured > 0)


@inline_kernel
def _show(public: Public, card: int, count: int) -> None:
    known = public.players[public.seat].known_cards
    news = max(count - known[card], 0)
    known[card] += news
    public.face_down[card] -= news


@kernel
def discard_revealed(public: Public) -> None:
    for index in range(public.tunnel.revealed_count):
        discard(public, public.tunnel.revealed[index], 1)


@inline_kernel
def coloured_cards(board: Board, claim: int) -> int:
    return board.lanes[moves.target_of(claim)].length - moves.wilds_of(claim)


@inline_kernel
def cards_for_hits(board: Board, own: Private, claim: int) -> tuple[int, int]:
    """The coloured cards and the wilds that a claim would leave to pay for its hits."""
    coloured, ferries = coloured_cards(board, claim), board.lanes[moves.target_of(claim)].ferries
    wilds = min(own.hand[WILD], ferries + board.wild_limit) - moves.wilds_of(claim)
    return (own.hand[moves.colour_of(claim)] - coloured) * (coloured > 0), wilds
