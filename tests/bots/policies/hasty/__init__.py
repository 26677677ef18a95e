"""`hasty`: the smallest whole policy, for the registry's test and for newcomers to copy."""

from sfsim.bots.policy import Policy, weight, weights_of
from sfsim.compiled.records import Float32, Record


class HastyWeights(Record):
    shortest: Float32 = weight(1, 1.0, "It draws rather than claim a shorter lane.", 1, 9)


POLICY = Policy(__name__, weights_of(HastyWeights))
