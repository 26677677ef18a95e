"""Where the cards are. The deck's order is hidden, so it is a bag: whatever is nowhere else."""

from collections import Counter
from dataclasses import dataclass
from math import comb

from tests.board_referee.fouls import require

WILD = "wild"
MOST_FLUSHES = 1000


@dataclass
class Cards:
    hands: list[Counter]
    row: Counter
    deck: Counter
    discard: Counter

    @classmethod
    def read(cls, state, rules):
        """A replay line's state, checked for conservation."""
        box = Counter(dict.fromkeys(rules["colours"], rules["cards_per_colour"]))
        box[WILD] = rules["wild_cards"]
        hands = [Counter(hand) for hand in state["hands"]]
        row, discard = Counter(state["row"]), Counter(state["discard"])
        require(all(n >= 0 for pile in (*hands, discard) for n in pile.values()), "negative cards")
        seen = sum(hands, row + discard)
        require(seen <= box, "more cards of a colour than the box holds")
        require((box - seen).total() == state["deck"], "cards are not conserved")
        return cls(hands, row, box - seen, discard)

    def _take_top(self, card):
        if not self.deck:
            self.deck, self.discard = self.discard, Counter()
        require(self.deck[card] > 0, "the card drawn was not in the deck")
        self.deck -= Counter([card])

    def draw_blind(self, seat, card):
        self._take_top(card)
        self.hands[seat][card] += 1

    def turn_up(self, cards, count):
        """They leave the deck, and are nowhere until they are discarded."""
        most = min(count, self.deck.total() + self.discard.total())
        require(len(cards) == most, f"{most} cards should be turned up")
        for card in cards:
            self._take_top(card)

    def take_from_row(self, seat, card):
        require(self.row[card] > 0, "the card taken was not in the row")
        self.row -= Counter([card])
        self.hands[seat][card] += 1

    def pay(self, seat, paid):
        require(paid <= self.hands[seat], "the cards paid were not in the hand")
        self.hands[seat] -= paid
        self.discard += paid


def check_settling(before, after, rules):
    """Some order of the deck must turn `before` into `after` by rules 9 and 10."""
    require(before.hands == after.hands, "a hand changed for no reason")
    size = rules["row_size"]
    outside = before.row + before.deck + before.discard
    require(after.row.total() == min(size, outside.total()), "the row's gaps are not filled")
    coloured = outside.total() - outside[WILD]
    limit = rules["flush_at_wilds"]
    if limit == 0 or coloured < size - limit + 1:
        limit = size + 1
    if after.row[WILD] >= limit:
        legal_rows = sum(comb(outside[WILD], k) * comb(coloured, size - k) for k in range(limit))
        chance = legal_rows / comb(outside.total(), size)
        require((1 - chance) ** MOST_FLUSHES > 1e-12, "a row of too many wilds was not flushed")
    require(
        _only_refilled(before, after) or _flushed(before, after, size, limit),
        "no refill or flush leads to this row",
    )


def _only_refilled(before, after):
    if not before.row <= after.row:
        return False
    added = after.row - before.row
    if added.total() <= before.deck.total():
        return added <= before.deck and after.discard == before.discard
    return before.deck <= added and not after.discard


def _flushed(before, after, size, limit):
    """Search the flushes that could have happened, with each pile as (wilds, coloured cards)."""
    unshuffled = before.discard + before.row <= after.discard
    wanted = tuple(map(_split, (after.row, after.deck, after.discard)))
    piles = map(_split, (before.row, before.deck, before.discard))
    waiting = _deal(*piles, False, size)
    seen = set()
    while waiting:
        redealt = set()
        for row, deck, discard, shuffled in waiting:
            if row[0] >= limit:
                discard = (discard[0] + row[0], discard[1] + row[1])
                redealt |= _deal((0, 0), deck, discard, shuffled, size)
        if (*wanted, True) in redealt or (unshuffled and (*wanted, False) in redealt):
            return True
        waiting = redealt - seen
        seen |= redealt
    return False


def _deal(row, deck, discard, shuffled, size):
    """Every way of filling the row."""
    gaps = size - sum(row)
    if gaps > sum(deck):
        row = (row[0] + deck[0], row[1] + deck[1])
        deck, discard, shuffled = discard, (0, 0), True
        gaps = min(size - sum(row), sum(deck))
    return {
        ((row[0] + k, row[1] + gaps - k), (deck[0] - k, deck[1] - gaps + k), discard, shuffled)
        for k in range(gaps + 1)
        if k <= deck[0] and gaps - k <= deck[1]
    }


def _split(pile):
    return pile[WILD], pile.total() - pile[WILD]
