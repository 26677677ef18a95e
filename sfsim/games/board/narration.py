"""A board game's replay lines in words."""

from collections.abc import Mapping
from typing import Any

from sfsim.editions.board_names import ticket_label
from sfsim.editions.model import Edition


def narrate(edition: Edition, line: Mapping[str, Any]) -> str:
    match line["action"]:
        case "draw_deck":
            return f"draws {line['card']} blind"
        case "draw_row":
            return f"takes {line['card']} from the row"
        case "place_souvenirs":
            tokens = "1 token" if line["tokens"] == 1 else f"{line['tokens']} tokens"
            return f"places a stack of {tokens} at {line['location']}"
        case "claim":
            paid = " and ".join(f"{count} {card}" for card, count in line["paid"].items())
            souvenir = f", taking the souvenir at {line['souvenir']}" if line["souvenir"] else ""
            if second := line.get("second_souvenir"):
                souvenir = f", taking the souvenirs at {line['souvenir']} and {second}"
            return f"claims {edition.label(edition.lanes[line['lane']])} with {paid}{souvenir}"
        case "keep_tickets":
            rejected = [ticket for ticket in line["offered"] if ticket not in line["kept"]]
            returns = f"; rejects {_list_tickets(edition, rejected)}" if rejected else ""
            return f"keeps {_list_tickets(edition, line['kept']) or 'no ticket'}{returns}"
    return "passes"


def _list_tickets(edition: Edition, numbers: list[int]) -> str:
    return ", ".join(ticket_label(edition, number) for number in numbers)
