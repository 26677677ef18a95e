"""`planner` and `expert`: weigh drawing, the best play and tickets, and take the most."""

from sfsim.bots.cards.planner.weights import Weights
from sfsim.bots.policy import Policy, weights_of

POLICY = Policy(__name__, weights_of(Weights))
