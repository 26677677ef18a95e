"""`planner`: build the planned network as soon as the cards allow, then take more tickets."""

from sfsim.bots.board.planning.weights import PlanningWeights
from sfsim.bots.policy import Policy, weights_of

POLICY = Policy(__name__, weights_of(PlanningWeights))
