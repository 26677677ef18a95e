"""`expert` and the styles, which are this one policy with different weights."""

from sfsim.bots.board.planning.weights import StrategyWeights
from sfsim.bots.policy import Policy, weights_of

POLICY = Policy(__name__, weights_of(StrategyWeights))
