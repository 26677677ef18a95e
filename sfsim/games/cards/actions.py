"""The Card Game's decisions as Python objects, and as the moves that kernels take."""

from dataclasses import dataclass

from sfsim.editions.model import Edition
from sfsim.engine.cards import moves
from sfsim.engine.cards.build import tally_of
from sfsim.engine.cards.moves import BLIND, Move
from sfsim.engine.cards.state import WILD, Private, Public
from sfsim.games.interface import Action


@dataclass(frozen=True, repr=False)
class CardsAction(Action):
    """Fields that do not belong to the `kind` are None."""

    kind: str
    slot: int | None = None  # draw_row: the index into the observation's row
    card: str | None = None  # draw_row
    colour: str | None = None  # play_suit
    cards: int | None = None  # play_suit: the coloured cards
    wilds: int | None = None  # play_suit
    colours: tuple[str, ...] | None = None  # play_trio: the coloured cards
    wild_colours: tuple[str, ...] | None = None  # play_trio: what its locomotives stand for, if any
    kept: tuple[int, ...] | None = None  # keep_tickets


def card_name(edition: Edition, card: int) -> str:
    return "wild" if card == WILD else str(edition.rules["colours"][card])


def count_cards(edition: Edition, tally: int, wilds: int = 0) -> dict[str, int]:
    counts = [*int(tally).to_bytes(WILD, "little"), int(wilds)]
    return {card_name(edition, card): count for card, count in enumerate(counts) if count}


def offer_of(own: Private) -> list[int]:
    return list(own.offer[: own.offer_size].tolist())


def to_action(move: Move, edition: Edition, public: Public, own: Private) -> CardsAction:
    cards, wilds = count_cards(edition, move.cards), count_cards(edition, move.wilds)
    match move.kind:
        case moves.DRAW if move.choice == BLIND:
            return CardsAction("draw_deck")
        case moves.DRAW:
            card = card_name(edition, public.display[move.choice])
            return CardsAction("draw_row", slot=move.choice, card=card)
        case moves.SUIT:
            [(colour, count)] = cards.items()
            return CardsAction("play_suit", colour=colour, cards=count, wilds=wilds.get(colour, 0))
        case moves.TRIO:
            return CardsAction("play_trio", colours=tuple(cards), wild_colours=tuple(wilds) or None)
        case moves.KEEP:
            kept = (ticket for at, ticket in enumerate(offer_of(own)) if move.choice >> at & 1)
            return CardsAction("keep_tickets", kept=tuple(kept))
    return CardsAction("draw_tickets" if move.kind == moves.DRAW_TICKETS else "pass")


def to_move(action: CardsAction, edition: Edition, own: Private) -> Move:
    if action.kept is not None:
        return Move(moves.KEEP, sum(1 << offer_of(own).index(t) for t in action.kept), 0, 0)
    if action.colour is not None:
        row = tally_of(edition, [action.colour])
        return Move(moves.SUIT, 0, row * (action.cards or 0), row * (action.wilds or 0))
    if action.colours is not None:
        wilds = tally_of(edition, action.wild_colours or ())
        return Move(moves.TRIO, 0, tally_of(edition, action.colours), wilds)
    if action.kind in ("draw_deck", "draw_row"):
        return Move(moves.DRAW, BLIND if action.slot is None else action.slot, 0, 0)
    return Move(moves.DRAW_TICKETS if action.kind == "draw_tickets" else moves.PASS, 0, 0, 0)
