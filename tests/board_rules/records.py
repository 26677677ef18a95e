"""The only place where these tests touch the engine's records, whose layout may change."""

from collections import Counter

from sfsim.engine.board.state import NONE, OVER, WILD


def put_cards(position, hands, row, deck, discard):
    """Replace every pile with a list of card names. The deck's top card comes first."""
    numbers = {colour: at for at, colour in enumerate(position.edition.rules["colours"])}
    numbers["wild"] = WILD
    state, public = position.state, position.public

    def fill(counts, pile):
        counts[:] = 0
        for card, count in Counter(pile).items():
            counts[numbers[card]] = count

    for seat, hand in enumerate(hands):
        fill(state.private[seat].hand, hand)
        public.players[seat].hand_size = len(hand)
        public.players[seat].known_cards[:] = 0
    public.row[:] = NONE
    public.row[: len(row)] = [numbers[card] for card in row]
    state.decks.cards[: len(deck)] = [numbers[card] for card in reversed(deck)]
    fill(public.discards, discard)
    fill(public.face_down, [*deck, *(card for hand in hands for card in hand)])
    public.row_slots[:] = 0
    for slot, card in enumerate(row):
        public.row_slots[numbers[card]] |= 1 << slot
    public.row_gaps = (1 << position.edition.rules["row_size"]) - (1 << len(row))
    public.deck_size, public.discard_size = len(deck), len(discard)


def stop_game(position):
    position.public.phase = OVER
