"""A board game's actions in words, before they are played."""

from sfsim.editions.board_names import lane_label, ticket_label
from sfsim.editions.model import Edition
from sfsim.games.board.actions import BoardAction
from sfsim.text.wording import listed


def describe(edition: Edition, action: BoardAction) -> str:
    match action.kind:
        case "draw_deck":
            return "draw a card blind"
        case "draw_row":
            return f"take {action.card} from the row"
        case "draw_tickets":
            return "draw tickets"
        case "keep_tickets":
            kept = [ticket_label(edition, number) for number in action.kept or ()]
            return f"keep {listed(kept) or 'no ticket'}"
        case "place_souvenirs":
            return f"place the stack at {action.location}"
        case "claim":
            assert action.lane is not None
            paid = _payment(action, edition.lanes[action.lane].length)
            return f"claim {lane_label(edition, action.lane)} with {paid}{_souvenirs(action)}"
    return "pass"


def _payment(action: BoardAction, cards: int) -> str:
    wilds = action.wilds or 0
    counts = {action.colour: cards - wilds, "wild": wilds}
    return listed(f"{count} {card}" for card, count in counts.items() if count)


def _souvenirs(action: BoardAction) -> str:
    if action.second_souvenir:
        return ", for both souvenirs"
    return f", for the {action.souvenir} souvenir" if action.souvenir else ""
