"""Picking the few lanes that are worth a full look.

A lane's score is its own row of weights, and those of its traits, times the first layer's units
for the position as it stands. Learning fits these rows to the values of all lanes.
"""

from sfsim.bots.board.footprints import Footprints
from sfsim.bots.board.network import inputs
from sfsim.bots.board.network.records import TRAIT_COUNT, Layers, Memory, Setting
from sfsim.compiled.bits import WORD, count_bits, lowest_bit, set_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel
from sfsim.compiled.layers import dot, load_row
from sfsim.compiled.vectors import WORDS, load, load_card_vector, store, total
from sfsim.editions.limits import MAX_LENGTH
from sfsim.engine.board.legal import claimable_lanes
from sfsim.engine.board.state import Private, Public


@inline_kernel
def shortlist_lanes(
    setting: Setting,
    layers: Layers,
    memory: Memory,
    public: Public,
    own: Private,
    footprints: Footprints,
    most: int,
) -> None:
    """Fill `shortlist.lanes`. The latest evaluation must be of the position without a move."""
    board, shortlist, count = setting.board, memory.shortlist, 0
    for word in range(board.lane_words):
        shortlist.lanes[word] = claimable_lanes(board, public, own, word)
        count += count_bits(shortlist.lanes[word])
    shortlist.count = count
    store(shortlist.units, 0, load_row(memory.units, 0))
    _note_traits(setting, memory, footprints)
    if count > most:
        _keep_best(setting, layers, memory, most)


@inline_kernel
def _note_traits(setting: Setting, memory: Memory, footprints: Footprints) -> None:
    board, survey, plan = setting.board, memory.survey, memory.plan
    footprint, longest = footprints.seats[survey.seat], board.no_longer_than
    store(memory.reach, 0, min(load_card_vector(survey.hand), MAX_LENGTH))
    store(memory.reach_by_row, 0, min(max(load_card_vector(memory.spare), 0), MAX_LENGTH))
    too_short = min(max(plan.cars - board.end_at_cars - 1, 0), MAX_LENGTH)
    for word in range(board.lane_words):
        traits = memory.shortlist.traits[word]
        plain = spare = finishing = 0
        for colour in range(board.colours):
            plain |= board.payable_with[colour, memory.reach[colour], word]
            spare |= board.payable_with[colour, memory.reach_by_row[colour], word]
        for index in range(plan.finish_count):
            finishing |= plan.finishes[index].lanes[word]
        traits[inputs.IS_PLANNED] = plan.lanes[word] | plan.twins[word]
        traits[inputs.IS_THREATENED] = plan.threatened[word]
        traits[inputs.HAS_TOKEN] = plan.token_lanes[word]
        traits[inputs.FINISHES] = finishing
        traits[inputs.IS_BRIDGE] = survey.bridges[word]
        traits[inputs.IS_NEAR] = footprint.near_lanes[word]
        traits[inputs.IS_INNER] = footprint.inner_lanes[word]
        traits[inputs.EXTENDS_TRAIL] = footprint.trail_lanes[word]
        traits[inputs.IS_NEAR_RIVAL] = survey.near_rivals[word]
        traits[inputs.TAKES_NO_WILD], traits[inputs.TAKES_SPARE_CARDS] = plain, spare
        traits[inputs.ENDS_GAME] = ~longest[too_short, word]
        traits[inputs.SPARES_PLAN] = longest[min(plan.cars - plan.plan_cars, MAX_LENGTH), word]
        traits[inputs.OVER_ONE], traits[inputs.OVER_TWO] = ~longest[1, word], ~longest[2, word]
        traits[inputs.IS_WANTED] = survey.wanted_by_rival[word]


@inline_kernel
def _keep_best(setting: Setting, layers: Layers, memory: Memory, most: int) -> None:
    shortlist, units, count = memory.shortlist, load_row(memory.units, 0), 0
    for trait in range(TRAIT_COUNT):
        shortlist.trait_scores[trait] = dot(
            units, load_row(layers.first, setting.trait_row + trait)
        )
    for word in range(setting.board.lane_words):
        lanes, shortlist.lanes[word] = shortlist.lanes[word], 0
        while lanes:
            bit = lowest_bit(lanes)
            lanes, lane = without_lowest(lanes), word * WORD + bit
            score = dot(units, load_row(layers.first, setting.trait_row + TRAIT_COUNT + lane))
            shortlist.scores[count] = (score + _traits_score(memory, word, bit)) << 16 | lane
            count += 1
    ceiling = 1 << 62
    for _ in range(most):
        best = -(1 << 62)
        for index in range(count):
            score = shortlist.scores[index]
            best = max(best, score if score < ceiling else best)
        set_bit(shortlist.lanes, best & 0xFFFF)
        ceiling = best


@inline_kernel
def _traits_score(memory: Memory, word: int, bit: int) -> int:
    shortlist, score = memory.shortlist, 0
    for first in range(0, TRAIT_COUNT, WORDS):
        has = load(shortlist.traits[word], first) & 1 << bit == 1 << bit
        score += total(has * load(shortlist.trait_scores, first))
    return score
