"""The planner policy's weights. The defaults are the `planner` bot's."""

from sfsim.bots.policy import weight
from sfsim.compiled.records import Record


class Weights(Record):
    memory: float = weight(1, 0, "The chance of remembering a card once it is on the stack.", 0, 1)
    # The clock, and the work left, both in the bot's own turns.
    pace: float = weight(1.3, 0.15, "Cards that a rival is expected to draw in a turn.", 0.1, 20)
    rival_hands: float = weight(0, 0.12, "Deck cards that a card in a rival's hand delays.", 0, 10)
    draw_work: float = weight(1.0, 0.15, "Turns to find a missing card.", 0, 100)
    scarce_work: float = weight(0.5, 0.3, "More, if few of its colour are left.", 0, 100)
    colour_work: float = weight(0.5, 0.12, "Turns to play a colour.", 0, 100)
    card_work: float = weight(0.2, 0.06, "Turns to get a card from hand to stack.", 0, 100)
    give_up: float = weight(2, 0.6, "Work past the clock at which a ticket is given up.", 0, 1000)
    # Keeping tickets, in points.
    work_price: float = weight(1.5, 0.4, "What a turn of work costs.")
    dot_price: float = weight(0, 0.4, "What a dot costs while other tickets may yet come.")
    overrun_price: float = weight(8, 2, "What a turn of work beyond the budget costs.")
    budget: float = weight(0.7, 0.08, "The share of the turns left that tickets may take.", 0, 10)
    margin: float = weight(1, 0.5, "Turns held back from that budget.")
    next_round: float = weight(4, 1.2, "Turns added to it when another round follows.")
    city: float = weight(0, 0.1, "The share of a Big City's bonus that a ticket is worth.")
    city_race: float = weight(0, 0.05, "More, for each ticket that it already has for the city.")
    city_lead: float = weight(0, 0.1, "Less, for each by which it is far ahead or behind there.")
    # The worth of each action.
    tickets: float = weight(-1, 0.5, "Drawing tickets.")
    tickets_slack: float = weight(0.3, 0.1, "More, for each turn with no work in it.")
    tickets_spare: float = weight(0.5, 0.12, "More, for each card that no ticket needs.")
    tickets_missing: float = weight(0.5, 0.2, "Less, for each card still to find.")
    draw: float = weight(2, 0.4, "Drawing cards.")
    draw_wanted: float = weight(0.7, 0.25, "More, for each wanted card on show, up to two.")
    draw_urgency: float = weight(1, 0.8, "More, times the cards to find per turn left.")
    draw_hand: float = weight(0, 0.04, "Less, for each card in hand.")
    draw_late: float = weight(2, 0.6, "Less, when the cards would come too late to play.")
    play: float = weight(0.6, 0.12, "Playing a needed card.")
    play_urgency: float = weight(1.5, 0.3, "More, times the needed cards in hand per turn left.")
    play_spare: float = weight(0.4, 0.12, "A card that no ticket needs, against a needed one.")
    play_wild: float = weight(0.7, 0.15, "A locomotive, against a needed card.")
    play_waste: float = weight(0.3, 0.15, "What a spare card loses if a round follows.")
    play_early: float = weight(0.3, 0.25, "Less, for a colour that it is still collecting.")
    trio: float = weight(0, 0.3, "More, for a trio.")
    wild_reserve: float = weight(0.15, 0.06, "Locomotives held back for each turn left.", 0, 100)
    rob: float = weight(0, 0.25, "Each card that a robbery costs a rival.")
    rob_late: float = weight(0, 1, "More, divided by the turns left.")
    exposure: float = weight(0, 0.15, "Less, for each locomotive that a rival could rob.")
    # Picking a card, against 1 for a missing colour.
    pick_pair: float = weight(0.2, 0.12, "More, for a colour that is in hand.")
    pick_short: float = weight(0.1, 0.06, "More, for each card of the colour that is missing.")
    pick_blocked: float = weight(0, 0.05, "Less, for each card in the colour's row.")
    pick_spare: float = weight(0.2, 0.12, "A colour that is not missing.")
    pick_blind: float = weight(0.5, 0.12, "A blind card.")
    pick_blind_need: float = weight(0.5, 0.2, "More, times the share of colours that are missing.")
    pick_wild: float = weight(1.1, 0.2, "A locomotive.")
