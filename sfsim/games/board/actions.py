"""Board game decisions as Python objects, and their packed form."""

from dataclasses import dataclass
from typing import Any

from sfsim.compiled.decorators import in_python
from sfsim.editions.model import Edition
from sfsim.engine.board import moves
from sfsim.engine.board.legal import offers_token
from sfsim.engine.board.state import NONE, WILD, Private, Public
from sfsim.games.interface import Action

_KINDS = (
    "pass",
    "draw_deck",
    "draw_row",
    "claim",
    "draw_tickets",
    "keep_tickets",
    "place_souvenirs",
    "build_station",
    "pay_tunnel",
    "decline_tunnel",
)
_kind_of, _target_of = in_python(moves.kind_of), in_python(moves.target_of)
_colour_of, _wilds_of = in_python(moves.colour_of), in_python(moves.wilds_of)
_souvenir_of = in_python(moves.souvenir_of)


@dataclass(frozen=True, repr=False)
class BoardAction(Action):
    """Fields that do not belong to the `kind` are None."""

    kind: str
    slot: int | None = None  # draw_row: the index into the observation's row
    card: str | None = None  # draw_row
    lane: int | None = None  # claim, pay_tunnel, decline_tunnel
    colour: str | None = None  # claim, pay_tunnel, build_station: None if all the cards are wild
    wilds: int | None = None  # the same three
    souvenir: str | None = None  # claim: the location whose token is taken
    kept: tuple[int, ...] | None = None  # keep_tickets
    location: str | None = None  # place_souvenirs, build_station
    second_souvenir: str | None = None  # claim: the other end, where the rules take both tokens


def card_name(edition: Edition, card: int) -> str:
    return "wild" if card == WILD else str(edition.rules["colours"][card])


def card_number(edition: Edition, name: str) -> int:
    return WILD if name == "wild" else int(edition.rules["colours"].index(name))


def to_action(move: int, edition: Edition, public: Public, own: Private) -> BoardAction:
    code, target = _kind_of(move), _target_of(move)
    kind = _KINDS[code]
    if code == moves.DRAW_ROW:
        return BoardAction(kind, slot=target, card=card_name(edition, public.row[target]))
    if code == moves.KEEP_TICKETS:
        offer = own.offer[: own.offer_size].tolist()
        return BoardAction(kind, kept=tuple(t for i, t in enumerate(offer) if target >> i & 1))
    if code == moves.PLACE_STACK:
        return BoardAction(kind, location=edition.locations[target].name)
    if code == moves.BUILD_STATION:
        payment = _payment(edition, move, _wilds_of(move), public.players[own.seat].stations + 1)
        return BoardAction(kind, location=edition.locations[target].name, **payment)
    if code in (moves.PAY_TUNNEL, moves.DECLINE_TUNNEL):
        claim, hits = public.tunnel.claim, public.tunnel.hits
        payment = _payment(edition, claim, target, hits) if code == moves.PAY_TUNNEL else {}
        return BoardAction(kind, lane=_target_of(claim), **payment)
    if code != moves.CLAIM:
        return BoardAction(kind)
    wilds, souvenir = _wilds_of(move), _souvenir_of(move)
    lane = edition.lanes[target]
    takes_both = edition.rules["souvenirs_per_claim"] > 1 and all(
        in_python(offers_token)(public, own.seat, end) for end in lane.link
    )
    return BoardAction(
        kind,
        lane=target,
        **_payment(edition, move, wilds, lane.length),
        souvenir=None if souvenir == NONE else edition.locations[souvenir].name,
        second_souvenir=edition.locations[lane.end].name if takes_both else None,
    )


def _payment(edition: Edition, move: int, wilds: int, cards: int) -> dict[str, Any]:
    colour = None if wilds == cards else card_name(edition, _colour_of(move))
    return {"colour": colour, "wilds": wilds}


def to_move(action: BoardAction, edition: Edition, own: Private) -> int:
    if action.kind == "claim" and action.lane is not None:
        # All wilds count as the lane's own colour, or on a grey lane as the first.
        name, colours = action.colour or edition.lanes[action.lane].colour, edition.rules["colours"]
        colour = colours.index(name) if name in colours else 0
        souvenir = edition.location_names.index(action.souvenir) if action.souvenir else NONE
        return int(in_python(moves.claim_of)(action.lane, colour, action.wilds or 0, souvenir))
    target = (action.wilds if action.kind == "pay_tunnel" else action.slot) or 0
    if action.kept is not None:
        offer = own.offer[: own.offer_size].tolist()
        target = sum(1 << offer.index(ticket) for ticket in action.kept)
    elif action.location is not None:
        target = edition.location_names.index(action.location)
    if action.kind == "build_station":
        colour = card_number(edition, action.colour) if action.colour else 0
        return int(in_python(moves.station_of)(target, colour, action.wilds or 0))
    return int(in_python(moves.move_of)(_KINDS.index(action.kind), target))
