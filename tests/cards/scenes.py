"""Positions of The Card Game, built for one rule each."""

from dataclasses import replace

from sfsim.editions.folder import load_edition
from sfsim.editions.model import Ticket
from tests.cards import records
from tests.scene import Scene

CARD_GAME = load_edition("card_game")


def dealt(players=2, seed=0, deal=0, **rules):
    return CardScene(CARD_GAME.with_rules(rules), players, seed, deal)


def started(players=2, tickets=None, **rules):
    """Seat 1's first turn, with no cards or tickets in any hand.

    Other tickets than the game's read "Miami-Boston 5 red blue".
    """
    edition = CARD_GAME.with_rules({"opening_tickets": 0, "opening_keep": 0} | rules)
    if tickets is not None:
        edition = replace(edition, tickets=tuple(map(_ticket, tickets)))
    scene = CardScene(edition, players)
    for seat in range(1, players + 1):
        scene.play("keep_tickets")
        scene.give(seat, hand="")
    return scene


def _ticket(text):
    ends, points, *cards = text.split()
    places = (CARD_GAME.location_names.index(end.replace("_", " ")) for end in ends.split("-"))
    return Ticket(*places, int(points), tuple(cards))


class CardScene(Scene):
    def give(self, seat, hand=None, stack=None, tickets=None):
        """Replace what a seat holds. Cards come from nowhere, so they need not add up."""
        if hand is not None:
            records.put_hand(self.position, self.edition, seat, hand.split())
        if stack is not None:
            records.put_stack(self.position, self.edition, seat, stack.split())
        if tickets is not None:
            records.put_tickets(self.position, self.edition, seat, tickets)
            deck = [t for t in records.ticket_deck(self.position) if t not in tickets]
            records.put_ticket_deck(self.position, deck)
        return self

    def lay_out(self, row=None, deck=None, ticket_deck=None):
        if row is not None:
            records.put_row(self.position, self.edition, row.split())
        if deck is not None:
            records.put_card_deck(self.position, self.edition, deck.split())
        if ticket_deck is not None:
            records.put_ticket_deck(self.position, ticket_deck)
        return self

    def suit(self, words):
        """Hand the seat to move these cards, the first coloured, and play them."""
        colour, wilds = words.split()[0], words.count("wild")
        self.give(self.seat, hand=words)
        return self.play("play_suit", colour=colour, cards=words.count(colour), wilds=wilds)

    def suits(self, hand):
        """The legal (colour, coloured cards, locomotives) with this hand."""
        return {(a.colour, a.cards, a.wilds) for a in self.give(self.seat, hand).legal("play_suit")}

    def trios(self, hand):
        return {action.colours for action in self.give(self.seat, hand).legal("play_trio")}

    def idle(self, turns=1):
        """Spend turns drawing blind, or passing in the last lap. Returns the last replay line."""
        end = self.position.turn + turns
        while self.seat and self.position.turn < end:
            line = self.play("pass" if "pass" in self.kinds() else "draw_deck")
        return line

    def dawdle(self, turns):
        """Spend turns drawing tickets and keeping none."""
        for _ in range(turns):
            self.play("draw_tickets")
            self.play("keep_tickets", kept=())

    def end_round(self):
        """The seat to move empties the deck, and all pass. Returns the round's last line."""
        self.lay_out(deck="red red").idle()
        return self.idle(self.players)
