"""The head: scores for all the moves of a turn from one pass, to tell which are worth weighing.

An option's score is its own row of weights and those of its traits, times the first layer's units
for the position as it stands. Learning fits these rows to the worths that the look-ahead finds.
"""

from sfsim.bots.board.footprints import Footprints
from sfsim.bots.board.network.records import (
    BLIND,
    DRAWS,
    LANE_TRAITS,
    TICKETS,
    TRAIT_COUNT,
    WORST,
    Layers,
    Memory,
    Setting,
)
from sfsim.bots.board.network.traits import note_lane_traits, note_shared_traits, traits_of_card
from sfsim.compiled.bits import WORD, lowest_bit, set_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.layers import dot, load_row
from sfsim.compiled.vectors import WORDS, load, store, total, where
from sfsim.engine.board.legal import claimable_lanes, may_draw_blind, takeable_slots
from sfsim.engine.board.state import NEW_TURN, WILD, Private, Public

_LANE_BITS = 16  # a lane's number is kept below its score, so that no two rank alike


@inline_kernel
def read_position(setting: Setting, memory: Memory) -> None:
    """Before any score. The latest evaluation must be of the position without a move."""
    store(memory.shortlist.units, 0, load_row(memory.units, 0))
    note_shared_traits(setting, memory)


@kernel
def score_lanes(
    setting: Setting,
    layers: Layers,
    memory: Memory,
    public: Public,
    own: Private,
    footprints: Footprints,
) -> int:
    """Score the lanes that could be claimed, and return the best score."""
    shortlist, count, best = memory.shortlist, 0, WORST
    units, first_row = load_row(shortlist.units, 0), setting.trait_row + TRAIT_COUNT + DRAWS
    for trait in range(LANE_TRAITS):
        row = load_row(layers.first, setting.trait_row + trait)
        shortlist.trait_scores[trait] = dot(units, row)
    for word in range(setting.board.lane_words):
        lanes = claimable_lanes(setting.board, public, own, word)
        if lanes:
            note_lane_traits(setting, memory, public, footprints, word)
        while lanes:
            bit = lowest_bit(lanes)
            lanes, lane = without_lowest(lanes), word * WORD + bit
            score = dot(units, load_row(layers.first, first_row + lane))
            sums = load(shortlist.trait_scores, 0) & 0
            for first in range(0, LANE_TRAITS, WORDS):
                lacks = load(shortlist.traits[word], first) & 1 << bit == 0
                sums += where(lacks, 0, load(shortlist.trait_scores, first))
            score += total(sums)
            shortlist.scores[count] = score << _LANE_BITS | lane
            count, best = count + 1, max(best, score)
    shortlist.count = count
    return best


@kernel
def keep_best_lanes(memory: Memory, most: int, least_score: int) -> int:
    """Fill `shortlist.lanes`, and return how many there are."""
    shortlist, count, ceiling = memory.shortlist, 0, -WORST
    store(shortlist.lanes, 0, 0)
    for index in range(shortlist.count):
        shortlist.scores[count] = shortlist.scores[index]
        count += shortlist.scores[index] >> _LANE_BITS >= least_score
    for _ in range(min(most, count)):
        best = WORST
        for index in range(count):
            score = shortlist.scores[index]
            best = max(best, score if score < ceiling else best)
        shortlist.last, ceiling = best & (1 << _LANE_BITS) - 1, best
        set_bit(shortlist.lanes, shortlist.last)
    return min(most, count)


@kernel
def score_draws(setting: Setting, layers: Layers, memory: Memory, public: Public) -> int:
    """Fill `draw_scores`, with WORST for what may not be drawn. Returns the best face-up kind."""
    board, shortlist, scores = setting.board, memory.shortlist, memory.shortlist.draw_scores
    units, first_row = load_row(shortlist.units, 0), setting.trait_row + TRAIT_COUNT
    for trait in range(LANE_TRAITS, TRAIT_COUNT):
        row = load_row(layers.first, setting.trait_row + trait)
        shortlist.trait_scores[trait] = dot(units, row)
    for first in range(0, DRAWS, WORDS):
        store(scores, first, WORST)
    slots, best = takeable_slots(board, public), WILD
    while slots:
        card = public.row[lowest_bit(slots)]
        slots &= ~public.row_slots[card]
        shortlist.card_traits[card] = traits = traits_of_card(setting, memory, card)
        score = dot(units, load_row(layers.first, first_row + card))
        for first in range(0, TRAIT_COUNT - LANE_TRAITS, WORDS):
            has = load(setting.bits, first) & traits > 0
            score += total(has * load(shortlist.trait_scores, LANE_TRAITS + first))
        scores[card] = score
        best = card if score >= scores[best] else best
    if may_draw_blind(board, public):
        scores[BLIND] = dot(units, load_row(layers.first, first_row + BLIND))
    if public.phase == NEW_TURN and public.tickets_left:
        scores[TICKETS] = dot(units, load_row(layers.first, first_row + TICKETS))
    return best
