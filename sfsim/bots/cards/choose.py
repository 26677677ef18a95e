"""The one door to every compiled bot: it takes what a seat may see, and returns a legal move."""

from collections.abc import Sequence

import numpy as np

from sfsim.bots.cards.planner import choose_by_plan
from sfsim.bots.cards.policies import PLANNER, POLICIES, RANDOM
from sfsim.bots.cards.random_bot import choose_randomly
from sfsim.bots.spec import Bot
from sfsim.editions import limits
from sfsim.engine.cards.moves import Move
from sfsim.engine.jit import Array, Record, inline_kernel, kernel
from sfsim.engine.records import allocate, record_type
from sfsim.engine.streams import FIRST_SEAT_STREAM, STREAM, open_stream, random_below

BOT = record_type(
    ("policy", np.int64),
    ("weights", record_type(*((weight.name, np.float64) for weight in PLANNER.weights))),
)

# What one seat's bot keeps to itself between decisions.
MEMORY = record_type(
    ("stream", STREAM),
    ("recall", STREAM),
    ("recall_key", np.int64),
    ("turn", np.int64),  # the turn in which it last began to draw cards,
    ("wanted", np.int64),  # and a tally of the hand that it then hoped for
    ("offer_worths", np.float64, limits.MAX_OFFER),
)

_RANDOM = POLICIES.index(RANDOM)


def build_bots(bots: Sequence[Bot]) -> Array:
    records = allocate(BOT, len(bots))
    for record, bot in zip(records, bots, strict=True):
        record["policy"] = [policy.name for policy in POLICIES].index(bot.policy)
        for name, weight in bot.weights.items():
            record["weights"][name] = weight
    return records


@kernel
def start_memory(memory: Record, seed: int, deal: int, seat: int) -> None:
    open_stream(memory.stream, seed, deal, FIRST_SEAT_STREAM + seat)
    memory.recall_key = random_below(memory.stream, 1 << 31)


@inline_kernel
def choose_move(setup: Record, public: Record, own: Record, memory: Record, bot: Record) -> Move:
    if bot.policy == _RANDOM:
        return choose_randomly(setup, public, own, memory.stream)
    return choose_by_plan(setup, public, own, memory, bot.weights)
