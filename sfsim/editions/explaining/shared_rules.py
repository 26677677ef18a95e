"""Sentences for the rule keys that both families of games have."""

from sfsim.editions.explaining.phrases import Change, Saying, by_seat, number, sentence
from sfsim.text.wording import counted, listed


def _colours(change: Change) -> str:
    gone = [colour for colour in change.old if colour not in change.new]
    added = [colour for colour in change.new if colour not in change.old]
    clauses = [f"take the {listed(gone)} cards out of the deck"] * bool(gone)
    clauses += [f"add {listed(added)} cards to the deck"] * bool(added)
    return sentence(clauses) if clauses else ""


def _opening_tickets(change: Change) -> str:
    rules = change.edition.rules
    kind = "ordinary ticket" if rules.get("long_tickets") else "ticket"
    if not rules["opening_tickets"]:
        return f"Deal no {kind}s at the start."
    dealt = counted(rules["opening_tickets"], kind)
    return f"At the start everyone is dealt {dealt}, and {_keeps(rules['opening_keep'])}."


def _drawn_tickets(change: Change) -> str:
    rules = change.edition.rules
    takes, keeps = rules["drawn_tickets"], _keeps(rules["drawn_keep"])
    return f"A player who draws tickets takes {takes}, and {keeps}."


def _keeps(fewest: int) -> str:
    return f"must keep at least {fewest}" if fewest else "need not keep any"


def _failed_tickets(change: Change) -> str:
    words = {0: "nothing", 0.5: "half its points, rounded up", 1: "its points", 2: "double"}
    rounded = ", rounded to the nearest point" * (change.new % 1 > 0)
    cost = words.get(change.new, f"{change.new:g} times its points{rounded}")
    return f"A ticket that you fail costs {cost}."


SHARED: dict[str, Saying] = {
    "players": lambda change: (
        ""
        if set(change.new) == set(change.old)
        else f"These rules are for {listed(sorted(set(change.new)))} players."
    ),
    "colours": _colours,
    "cards_per_colour": number("The deck has {} of each colour", "card"),
    "wild_cards": number("The deck has {}", "wild card", if_none="Play without wild cards"),
    "starting_hand": number("Deal everyone {} at the start", "card"),
    "seat_cards": by_seat("card", " at the start"),
    "row_size": number("Lay out {} face up", "card", if_none="Lay out no cards face up"),
    "cards_per_turn": number("A player who draws takes {}", "card"),
    "face_up_wild_counts": number("A face-up wild card counts as {} of your draw", "card"),
    "hand_limit": number(
        "Nobody may draw past {} in hand", "card", if_none="Hold as many cards as you like"
    ),
    "opening_tickets": _opening_tickets,
    "opening_keep": _opening_tickets,
    "drawn_tickets": _drawn_tickets,
    "drawn_keep": _drawn_tickets,
    "failed_ticket_factor": _failed_tickets,
    "seat_points": by_seat("point"),
}
