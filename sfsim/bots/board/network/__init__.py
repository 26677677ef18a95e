"""`master`: a value network that weighs the position after each move. `sfsim.learning` fits it."""

from sfsim.bots.policy import Policy, Weight

USUAL_BUDGET, MOST_GAMES = -1, 10**9

POLICY = Policy(
    __name__,
    (
        Weight(
            "learn",
            USUAL_BUDGET,
            0.0,
            "Games in which to learn rules that it does not know; -1 is the usual number.",
            USUAL_BUDGET,
            MOST_GAMES,
        ),
        Weight("lanes", 4, 0.0, "Lanes that it weighs in full in a turn.", 1, 512),
    ),
    teacher="sfsim.learning.teaching:teach",
)
