"""The planner policy's parameters, and what it keeps between decisions."""

from sfsim.bots.cards.planner.weights import Weights
from sfsim.compiled.records import Float64s, Record, sized
from sfsim.editions.limits import MAX_OFFER
from sfsim.engine.cards.state import Setup
from sfsim.engine.streams import Stream


class PlannerBot(Record):
    setup: Setup
    weights: Weights


class Memory(Record):
    recall: Stream
    recall_key: int
    turn: int  # the turn in which it last began to draw cards,
    wanted: int  # and a tally of the hand that it then hoped for
    offer_worths: Float64s = sized(MAX_OFFER)
