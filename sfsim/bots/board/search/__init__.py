"""`search`: try a few moves in many sampled worlds, and play each out."""

from sfsim.bots.board.planning.weights import StrategyWeights
from sfsim.bots.policy import Policy, weight, weights_of
from sfsim.compiled.records import Float32, Record


class SearchWeights(Record):
    rollouts: Float32 = weight(2000, 0.0, "Games played out for each decision.", 1, 1_000_000)
    caution: Float32 = weight(1.0, 0.0, "Standard errors by which a move must beat the default.", 0)
    search_keeping: Float32 = weight(
        1, 0.0, "Whether it searches which opening tickets to keep.", 0, 1
    )
    search_placing: Float32 = weight(1, 0.0, "Whether it searches where to place a stack.", 0, 1)
    search_turns: Float32 = weight(1, 0.0, "Whether it searches all later decisions.", 0, 1)


POLICY = Policy(
    __name__, weights_of(StrategyWeights) + weights_of(SearchWeights), plays_in_bulk=False
)
