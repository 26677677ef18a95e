"""`master`: a value network that weighs the position after each move. `sfsim.learning` fits it."""

from sfsim.bots.policy import Policy, Weight

USUAL_BUDGET, MOST_GAMES = -1, 10**9
EVERY_LANE = -1

WEIGHTS = (
    Weight(
        "learn",
        USUAL_BUDGET,
        0.0,
        "Games in which to learn rules that it does not know; -1 stops when the findings settle.",
        USUAL_BUDGET,
        MOST_GAMES,
    ),
    Weight("lanes", 4, 0.0, "The most lanes that it weighs in full in a turn.", 1, 512),
)
# Each is a way to play worse. Turns are the seat's own, from 1.
HABITS = (
    Weight("keeps", 0, 0.0, "Opening tickets that it always keeps; 0 leaves it free.", 0),
    Weight("draws_on", 0, 0.0, "A turn on which it must draw tickets.", 0),
    Weight("draws_from", 0, 0.0, "The first turn on which it may draw tickets.", 0),
    Weight("draws_before", 0, 0.0, "The turn from which it may not; 1 is never to draw.", 0),
    Weight("claims_at", 0, 0.0, "Cards in hand at which it must claim, if it can.", 0),
    Weight("waits_until", 0, 0.0, "The first turn on which it may claim.", 0),
    Weight("waits_for", EVERY_LANE, 0.0, "The one lane that it waits for, from 0.", EVERY_LANE),
)

DOUBT = Weight(
    "doubt", 1.6, 0.0, "How close a call it still looks ahead for; -1 looks at every move.", -1, 100
)

POLICY = Policy(__name__, (*WEIGHTS, DOUBT, *HABITS), teacher="sfsim.learning.teaching:teach")
