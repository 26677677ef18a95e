"""A planner's best suit or trio."""

from typing import NamedTuple

from sfsim.bots.cards.planner.outlook import Outlook, is_last_round
from sfsim.bots.cards.planner.weights import Weights
from sfsim.compiled.bits import count_bits, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.engine.cards import moves
from sfsim.engine.cards.moves import PASS, TRIO, Move, plain_move, suit_move
from sfsim.engine.cards.railyards import find_victim
from sfsim.engine.cards.state import Private, Public, Setup
from sfsim.engine.cards.tallies import (
    colours_in,
    count_of,
    excess,
    first_colour,
    first_colours,
    one,
    only,
    total,
)

NO_PLAY = -1e12

_TURNS_FOR_NEW_TICKETS = 4.0


class Worths(NamedTuple):
    """What a card is worth if it reaches the stack."""

    needed: float
    spare: float
    wild: float
    advances: int  # the longest row that reaches the stack in full


@inline_kernel
def best_play(
    setup: Setup, public: Public, own: Private, weights: Weights, outlook: Outlook, lacking: int
) -> tuple[float, Move]:
    """The best play and its worth, which is NO_PLAY if there is none."""
    worths = _find_worths(setup, public, own, weights, outlook, lacking)
    best_worth, best = _best_trio(setup, public, own, weights, worths, lacking)
    spare_wilds = own.hand_wilds - int(weights.wild_reserve * outlook.turns)
    colours = colours_in(own.hand) & ~moves.own_colours(public)
    if own.hand_wilds == 0 and setup.shortest_suit > 1:
        colours &= colours_in(excess(own.hand, setup.every_colour))
    while colours:
        colour = first_colour(colours)
        colours = without_lowest(colours)
        held, rival_row = count_of(own.hand, colour), count_of(public.rows, colour)
        needed = min(held, count_of(lacking, colour))
        fewest = max(setup.suit_coloured_cards, setup.shortest_suit, rival_row + 1)
        cards = min(held, max(fewest, min(held if worths.spare > 0 else needed, worths.advances)))
        wilds = moves.fewest_wilds(setup, cards, rival_row)
        if wilds > own.hand_wilds:
            continue
        wilds = max(wilds, min(spare_wilds, worths.advances - cards))
        worth = _worth_of_row(setup, worths, cards, needed, wilds) - weights.exposure * wilds
        worth -= weights.play_early * (count_of(lacking, colour) > held)
        if rival_row and (weights.rob != 0 or weights.rob_late != 0):
            worth += _worth_of_robbery(setup, public, weights, outlook, colour)
        if worth > best_worth:
            best_worth, best = worth, suit_move(colour, cards, wilds)
    return best_worth, best


@inline_kernel
def _find_worths(
    setup: Setup, public: Public, own: Private, weights: Weights, outlook: Outlook, lacking: int
) -> Worths:
    to_play = max(0, total(lacking) - outlook.secured_wilds)
    ready = min(to_play, total(lacking) - total(excess(lacking, own.hand)) + own.hand_wilds)
    needed = weights.play + weights.play_urgency * ready / max(outlook.turns, 1.0)
    spare = weights.play_spare * min(1.0, outlook.turns / _TURNS_FOR_NEW_TICKETS)
    if not is_last_round(setup, public):
        spare -= weights.play_waste
    advances = int(outlook.turns) + setup.closing_advances
    return Worths(needed, needed * spare, needed * weights.play_wild, advances)


@inline_kernel
def _worth_of_row(setup: Setup, worths: Worths, cards: int, needed: int, wilds: int) -> float:
    if setup.wilds_advance_first:
        wilds = min(wilds, worths.advances)
        cards = min(cards, worths.advances - wilds)
    else:
        cards = min(cards, worths.advances)
        wilds = min(wilds, worths.advances - cards)
    needed = min(needed, cards)
    return worths.needed * needed + worths.spare * (cards - needed) + worths.wild * wilds


@kernel
def _worth_of_robbery(
    setup: Setup, public: Public, weights: Weights, outlook: Outlook, colour: int
) -> float:
    """Only the cards that would have reached the victim's stack count."""
    advances = int(outlook.turns) + setup.closing_advances
    if public.last_lap_turns > 0:
        wait = (find_victim(setup, public, one(colour)) - public.seat) % setup.players
        advances += wait < public.last_lap_turns
    lost = min(count_of(public.rows, colour), advances)
    return lost * (weights.rob + weights.rob_late / (outlook.turns + 1))


@inline_kernel
def _best_trio(
    setup: Setup, public: Public, own: Private, weights: Weights, worths: Worths, lacking: int
) -> tuple[float, Move]:
    """Needed colours first, and among them those that could not make a suit."""
    held = colours_in(own.hand) & moves.free_colours(setup, public)
    wilds = setup.trio_size - count_bits(held)
    if wilds > min(setup.trio_wilds, own.hand_wilds) or worths.advances == 0:
        return NO_PLAY, plain_move(PASS, 0)
    needed = held & colours_in(lacking)
    single = ~colours_in(excess(own.hand, setup.every_colour))
    cards = _top_up(0, needed & single, setup.trio_size)
    cards = _top_up(cards, needed, setup.trio_size)
    cards = _top_up(cards, held & single, setup.trio_size)
    cards = _top_up(cards, held, setup.trio_size)
    rows = _top_up(cards, moves.free_colours(setup, public), setup.trio_size)
    if count_bits(rows) < setup.trio_size:
        return NO_PLAY, plain_move(PASS, 0)
    useful = count_bits(only(cards, needed))
    worth = worths.needed * useful + worths.spare * (count_bits(cards) - useful)
    worth += worths.wild * count_bits(rows - cards) + weights.trio
    return worth, Move(TRIO, 0, cards, rows - cards)


@inline_kernel
def _top_up(chosen: int, colours: int, size: int) -> int:
    return chosen | first_colours(colours & ~chosen, size - count_bits(chosen))
