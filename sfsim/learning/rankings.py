"""Teaching the head: noting what a full look-ahead found, and the gradient towards it."""

import math

from sfsim.bots.board.network.head import read_position, score_draws
from sfsim.bots.board.network.inference import evaluate
from sfsim.bots.board.network.moves import describe_move
from sfsim.bots.board.network.records import (
    BLIND,
    DRAWS,
    LANE_TRAITS,
    ONE,
    TICKETS,
    TRAIT_COUNT,
    UNIT,
    Layers,
    Memory,
    Setting,
)
from sfsim.compiled.bits import lowest_bit, without_lowest
from sfsim.compiled.decorators import entry_point, kernel
from sfsim.compiled.layers import FIRST, load_row
from sfsim.compiled.records import Array, Float32s, Int16s, Int64s, Record, Records, sized
from sfsim.compiled.vectors import store, total
from sfsim.engine.board import moves
from sfsim.engine.board.state import Private, Public

MOST_RANKED = 32  # options; a look at more lanes notes only some
NEAR = 0.02  # of the stakes: a move worth this much less than the best counts 1/e as much


class Ranking(Record, aligned=True):
    units: Float32s = sized(FIRST)
    traits: Int64s = sized(MOST_RANKED)  # as sets
    losses: Float32s = sized(MOST_RANKED)  # against the best move, as a share of the stakes
    options: Int16s = sized(MOST_RANKED)
    count: int
    stakes: float


class Scratch(Record, aligned=True):
    by_trait: Float32s = sized(TRAIT_COUNT)
    scores: Float32s = sized(MOST_RANKED)
    wanted: Float32s = sized(MOST_RANKED)


@kernel
def note_ranking(
    setting: Setting, layers: Layers, memory: Memory, public: Public, own: Private, ranking: Ranking
) -> None:
    """After `choose_move`."""
    shortlist, count = memory.shortlist, 0
    describe_move(setting, memory, public, own, moves.DRAW_TICKETS)
    evaluate(setting, layers, memory)
    read_position(setting, memory)
    score_draws(setting, layers, memory, public)
    win = memory.value.win / ONE
    ranking.stakes = win * (1 - win) + 1 / 16  # a move matters most where the game is open
    for unit in range(FIRST):
        ranking.units[unit] = shortlist.units[unit] / UNIT
    for index in range(memory.weighed_count):
        move, traits = memory.weighed[index].move, 0
        kind, target = moves.kind_of(move), moves.target_of(move)
        if kind == moves.CLAIM:
            option = DRAWS + target
            for trait in range(LANE_TRAITS):
                traits |= (shortlist.traits[target >> 6, trait] >> (target & 63) & 1) << trait
        elif kind == moves.DRAW_ROW:
            option = public.row[target]
            traits = shortlist.card_traits[option] << LANE_TRAITS
        elif move == moves.DRAW_DECK or move == moves.DRAW_TICKETS:
            option = BLIND if move == moves.DRAW_DECK else TICKETS
        else:
            continue
        loss = (memory.best.worth - memory.weighed[index].worth) / ONE / ranking.stakes
        if count and ranking.options[count - 1] == option:  # another way to pay
            ranking.losses[count - 1] = min(loss, ranking.losses[count - 1])
        elif count < MOST_RANKED:
            ranking.options[count], ranking.traits[count] = option, traits
            ranking.losses[count], count = loss, count + 1
    ranking.count = count


@entry_point("learning")
def add_head_gradient(
    rankings: Records[Ranking], weights: Array, gradient: Array, scale: float, scratch: Scratch
) -> None:
    """Of the cross-entropy against each option's nearness to the best, with the units fixed.

    `weights` and `gradient` are the head's rows.
    """
    by_trait, scores, wanted = scratch.by_trait, scratch.scores, scratch.wanted
    for number in range(len(rankings)):
        ranking = rankings[number]
        units, top, least = load_row(ranking.units, 0), -1e9, 1e9
        for trait in range(TRAIT_COUNT):
            by_trait[trait] = total(units * load_row(weights, trait))
        for index in range(ranking.count):
            score = total(units * load_row(weights, TRAIT_COUNT + ranking.options[index]))
            traits = ranking.traits[index]
            while traits:
                score, traits = score + by_trait[lowest_bit(traits)], without_lowest(traits)
            scores[index], top, least = score, max(top, score), min(least, ranking.losses[index])
        all_odds = all_wanted = 0.0
        for index in range(ranking.count):
            scores[index] = math.exp(max(scores[index] - top, -20))
            wanted[index] = math.exp(max((least - ranking.losses[index]) / NEAR, -20))
            all_odds, all_wanted = all_odds + scores[index], all_wanted + wanted[index]
        for trait in range(TRAIT_COUNT):
            by_trait[trait] = 0
        for index in range(ranking.count):
            error = (scores[index] / all_odds - wanted[index] / all_wanted) * ranking.stakes * scale
            row, traits = TRAIT_COUNT + ranking.options[index], ranking.traits[index]
            store(gradient, row * FIRST, load_row(gradient, row) + units * error)
            while traits:
                by_trait[lowest_bit(traits)] += error
                traits = without_lowest(traits)
        for trait in range(TRAIT_COUNT):
            store(gradient, trait * FIRST, load_row(gradient, trait) + units * by_trait[trait])
