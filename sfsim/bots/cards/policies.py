"""The Card Game's policies and their weights. The defaults are the `planner`."""

from sfsim.bots.spec import Policy, Weight

RANDOM = Policy("random")

PLANNER = Policy(
    "planner",
    (
        Weight("memory", 1, 0, "The chance of remembering a card once it is on the stack.", 0, 1),
        # The clock, and the work left, both in the bot's own turns.
        Weight("pace", 1.3, 0.15, "Cards that a rival is expected to draw in a turn.", 0.1, 20),
        Weight("rival_hands", 0, 0.12, "Deck cards that a card in a rival's hand delays.", 0, 10),
        Weight("draw_work", 1.0, 0.15, "Turns to find a missing card.", 0, 100),
        Weight("scarce_work", 0.5, 0.3, "More, if few of its colour are left.", 0, 100),
        Weight("colour_work", 0.5, 0.12, "Turns to play a colour.", 0, 100),
        Weight("card_work", 0.2, 0.06, "Turns to get a card from hand to stack.", 0, 100),
        Weight("give_up", 2, 0.6, "Work past the clock at which a ticket is given up.", 0, 1000),
        # Keeping tickets, in points.
        Weight("work_price", 1.5, 0.4, "What a turn of work costs."),
        Weight("dot_price", 0, 0.4, "What a dot costs while other tickets may yet come."),
        Weight("overrun_price", 8, 2, "What a turn of work beyond the budget costs."),
        Weight("budget", 0.7, 0.08, "The share of the turns left that tickets may take.", 0, 10),
        Weight("margin", 1, 0.5, "Turns held back from that budget."),
        Weight("next_round", 4, 1.2, "Turns added to it when another round follows."),
        Weight("city", 0, 0.1, "The share of a Big City's bonus that a ticket is worth."),
        Weight("city_race", 0, 0.05, "More, for each ticket that it already has for the city."),
        Weight("city_lead", 0, 0.1, "Less, for each by which it is far ahead or behind there."),
        # The worth of each action.
        Weight("tickets", -1, 0.5, "Drawing tickets."),
        Weight("tickets_slack", 0.3, 0.1, "More, for each turn with no work in it."),
        Weight("tickets_spare", 0.5, 0.12, "More, for each card that no ticket needs."),
        Weight("tickets_missing", 0.5, 0.2, "Less, for each card still to find."),
        Weight("draw", 2, 0.4, "Drawing cards."),
        Weight("draw_wanted", 0.7, 0.25, "More, for each wanted card on show, up to two."),
        Weight("draw_urgency", 1, 0.8, "More, times the cards to find per turn left."),
        Weight("draw_hand", 0, 0.04, "Less, for each card in hand."),
        Weight("draw_late", 2, 0.6, "Less, when the cards would come too late to play."),
        Weight("play", 0.6, 0.12, "Playing a needed card."),
        Weight("play_urgency", 1.5, 0.3, "More, times the needed cards in hand per turn left."),
        Weight("play_spare", 0.4, 0.12, "A card that no ticket needs, against a needed one."),
        Weight("play_wild", 0.7, 0.15, "A locomotive, against a needed card."),
        Weight("play_waste", 0.3, 0.15, "What a spare card loses if a round follows."),
        Weight("play_early", 0.3, 0.25, "Less, for a colour that it is still collecting."),
        Weight("trio", 0, 0.3, "More, for a trio."),
        Weight("wild_reserve", 0.15, 0.06, "Locomotives held back for each turn left.", 0, 100),
        Weight("rob", 0, 0.25, "Each card that a robbery costs a rival."),
        Weight("rob_late", 0, 1, "More, divided by the turns left."),
        Weight("exposure", 0, 0.15, "Less, for each locomotive that a rival could rob."),
        # Picking a card, against 1 for a missing colour.
        Weight("pick_pair", 0.2, 0.12, "More, for a colour that is in hand."),
        Weight("pick_short", 0.1, 0.06, "More, for each card of the colour that is missing."),
        Weight("pick_blocked", 0, 0.05, "Less, for each card in the colour's row."),
        Weight("pick_spare", 0.2, 0.12, "A colour that is not missing."),
        Weight("pick_blind", 0.5, 0.12, "A blind card."),
        Weight("pick_blind_need", 0.5, 0.2, "More, times the share of colours that are missing."),
        Weight("pick_wild", 1.1, 0.2, "A locomotive."),
    ),
)

POLICIES = (RANDOM, PLANNER)
