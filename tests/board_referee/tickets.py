"""The ticket deck, as packets from the top. The order within a packet is unknown."""

from tests.board_referee.fouls import require


def take_offer(deck, offered, kept, count, fewest):
    """Check an offer and the choice from it, and take its tickets off the deck."""
    count = min(count, sum(map(len, deck)))
    require(len(offered) == len(set(offered)) == count, f"{count} tickets should be offered")
    require(len(kept) == len(set(kept) & set(offered)), "a kept ticket was not offered")
    require(len(kept) >= min(fewest, count), "too few tickets kept")
    unplaced = set(offered)
    for packet in deck:
        require(packet <= unplaced or unplaced <= packet, "not from the top of the ticket deck")
        taken = packet & unplaced
        packet -= taken
        unplaced -= taken
