"""A network's weights, as floats."""

from typing import NamedTuple

from sfsim.compiled.records import Array

FIRST, SECOND = 128, 32  # units in the two hidden layers, as `compiled.layers` has them
LARGEST_WEIGHT = 3.99  # of a count, that the first layer's integers hold


class Row(NamedTuple):
    """What a row of the first layer belongs to. A network file names its rows so."""

    block: str
    member: str


class Weights(NamedTuple):
    first: Array  # by input, then unit. The input "always" serves as its biases
    second: Array
    second_biases: Array
    outputs: Array  # by unit, then the log odds of a win and the margin
    output_biases: Array
