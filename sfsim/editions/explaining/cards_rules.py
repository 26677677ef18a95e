"""A sentence for each rule key of The Card Game."""

from sfsim.editions.explaining.phrases import Change, Saying, choice, flag, number
from sfsim.editions.explaining.shared_rules import SHARED
from sfsim.text.wording import listed


def _big_cities(change: Change) -> str:
    if not change.new:
        return "Play without Big City bonuses."
    bonuses = (f"{city} {points}" for city, points in change.new.items())
    return f"The Big City bonuses are {listed(bonuses)}."


CARDS_SAYINGS: dict[str, Saying] = SHARED | {
    "rounds": number("Play {}", "round"),
    "starting_wilds": number("Everyone starts with {}", "locomotive"),
    "round_cards": number("Deal everyone {} before each later round", "card"),
    "shortest_suit": number("A suit has at least {}", "card"),
    "suit_coloured_cards": number("A suit has at least {}", "coloured card"),
    "trio_size": number("A trio has {}", "colour"),
    "trio_wilds": number(
        "A trio may hold up to {}, each standing for a colour",
        "locomotive",
        if_none="A trio may hold no locomotive",
    ),
    "wilds_advance": choice(
        first="Locomotives leave a Railyard row before its coloured cards",
        last="Locomotives leave a Railyard row after its coloured cards",
    ),
    "robber_wilds_count": flag(
        "Locomotives count towards the length of a robber's suit",
        "Locomotives do not count towards the length of a robber's suit",
    ),
    "robbed_wilds": choice(
        discarded="The locomotives of a robbed row are discarded with it",
        returned="The locomotives of a robbed row go back to their owner's hand",
    ),
    "rejected_tickets": choice(
        bottom="Tickets given up during play go under the ticket deck",
        shuffled="Tickets given up during play are shuffled into the ticket deck",
        removed="Tickets given up during play leave the game",
    ),
    "completed_tickets": choice(
        reshuffled="Between rounds, shuffle the completed tickets back into the ticket deck",
        kept_out="Between rounds, keep the completed tickets out of the ticket deck",
    ),
    "early_tickets_count": flag(
        "Tickets completed in any round count for Big Cities and ties",
        "Only tickets completed in the last round count for Big Cities and ties",
    ),
    "last_lap": choice(
        everyone="Once the deck is empty, everyone has one more turn",
        others="Once the deck is empty, all but the player who emptied it have one more turn",
    ),
    "closing_advances": number(
        "After the last turn of a round, everyone advances their Railyard {}",
        "more time",
        if_none="Nobody advances their Railyard after the last turn of a round",
    ),
    "stall_laps": number(
        "If no card moves and no ticket is kept for {} of the table, play a last one", "lap"
    ),
    "big_cities": _big_cities,
    "city_min_tickets": number("A Big City bonus takes at least {} naming it", "completed ticket"),
    "two_city_tickets": choice(
        both="A ticket that names two Big Cities counts for both",
        dearer="A ticket that names two Big Cities counts only for the one with the larger bonus",
    ),
    "tied_cities": choice(
        full="Players who tie for a Big City each score its whole bonus",
        split="Players who tie for a Big City split its bonus, rounding down",
        none="If players tie for a Big City, nobody scores it",
    ),
    "tie_break": choice(
        tickets="A tie on points goes to the most completed tickets, then the most Big Cities",
        none="Players who tie on points share the win",
    ),
}
