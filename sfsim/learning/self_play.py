"""Playing games to learn from, and turning each decision into a sample with its target.

A sample is the position after a move. Its target is the best value at that seat's next decision,
plus a share of how the game went on from the position then reached (TD(lambda); Sutton, 1988).
Taking out the value of that position removes the luck of a blind draw and the cost of exploring.
"""

from sfsim.bots.board.network.inference import evaluate
from sfsim.bots.board.network.moves import choose_move, describe_move
from sfsim.bots.board.network.position import NOTHING, describe_position
from sfsim.bots.board.network.records import (
    COUNT_SLOTS,
    FLAG_WORDS,
    LEVEL_SLOTS,
    ONE,
    TRAIT_COUNT,
    TYPICAL,
    UNIT,
    Layers,
    Memory,
    Setting,
)
from sfsim.bots.board.seats import Seats, ask, open_seats
from sfsim.bots.chooser import Handle
from sfsim.compiled.bits import WORD, has_bit, set_bit
from sfsim.compiled.decorators import entry_point, inline_kernel, kernel
from sfsim.compiled.layers import FIRST
from sfsim.compiled.records import Array, Float64s, Record, Records, sized
from sfsim.editions.limits import MAX_LANES, MAX_PLAYERS
from sfsim.engine.board import moves
from sfsim.engine.board.play import apply_move_by_call
from sfsim.engine.board.scoring import Outcome, score_game
from sfsim.engine.board.setup import deal_game
from sfsim.engine.board.state import NEW_TURN, NONE, OVER, TUNNELLING, WILD, State
from sfsim.engine.streams import random_fraction

# The columns of `values`. The first two end up as the targets, less what was already in sight.
WIN, MARGIN, BEST_WIN, BEST_MARGIN, STANDING, SEAT = range(6)
VALUE_COLUMNS = 6
NOT_CLAIMABLE = -1e9


class Classroom(Record, aligned=True):
    """How to explore, and the working space of one game at a time."""

    memories: Records[Memory] = sized(MAX_PLAYERS)
    state: State
    seats: Seats
    outcome: Outcome
    carried: Float64s = sized(MAX_PLAYERS, 2)
    rival: Handle  # if it is set, that bot takes every seat but one
    noise: int
    ticket_turns: float  # the share of turns that must draw tickets, to find out what that brings
    decay: float  # lambda
    most_lanes: int
    full_looks: float  # the share of turns that weigh every lane, for the shortlist to learn from
    rankings: int  # how many those have given


@entry_point("learning")
def play_lessons(
    setting: Setting,
    layers: Layers,
    room: Classroom,
    seed: int,
    deals: Array,
    counts: Array,
    flags: Array,
    values: Array,
    rankings: Array,
) -> int:
    """Fill a row of `counts`, `flags` and `values` for each sample, and return how many."""
    board, public, samples, room.rankings = setting.board, room.state.public, 0, 0
    for game in range(len(deals)):
        deal_game(board, room.state, seed, deals[game])
        open_seats(board, room.seats, seed, deals[game])
        first = samples
        while public.phase != OVER:
            seat = public.seat
            if room.rival.choose and seat != deals[game] % board.players:
                apply_move_by_call(board, room.state, ask(room.rival, room.state, room.seats))
            elif _play_move(setting, layers, room, rankings) and samples < len(values):
                _note_inputs(setting, room.memories[seat], counts[samples], flags[samples])
                _note_values(room.memories[seat], values[samples])
                samples += 1
        _work_out_targets(setting, room, values, first, samples)
    return samples


@inline_kernel
def _play_move(setting: Setting, layers: Layers, room: Classroom, rankings: Array) -> bool:
    """Evaluate the position that the move really reaches. Returns False for a pass."""
    state, public = room.state, room.state.public
    own, memory = state.private[public.seat], room.memories[public.seat]
    stream, memory.noise = room.seats.each[public.seat].stream, room.noise
    looks_at_all = public.phase == NEW_TURN and random_fraction(stream) < room.full_looks
    lanes = MAX_LANES if looks_at_all else room.most_lanes
    move = choose_move(setting, layers, memory, public, own, room.seats.footprints, stream, lanes)
    if looks_at_all and memory.shortlist.count > 1 and room.rankings < len(rankings):
        _note_ranking(setting, memory, rankings[room.rankings])
        room.rankings += 1
    if public.phase == NEW_TURN and public.tickets_left:
        move = moves.DRAW_TICKETS if random_fraction(stream) < room.ticket_turns else move
    describe_move(setting, memory, public, own, move)
    apply_move_by_call(setting.board, state, move)
    if public.phase == TUNNELLING:
        _finish_tunnel(setting, layers, room)
    for card in range(WILD + 1 if move == moves.DRAW_DECK else 0):
        if own.hand[card] > memory.survey.hand[card]:
            describe_position(setting, memory, card, False, NONE, 0, NOTHING)
    evaluate(setting, layers, memory)
    return move != moves.PASS


@kernel
def _finish_tunnel(setting: Setting, layers: Layers, room: Classroom) -> None:
    """The attempt and its payment make one sample, so the hits are luck, like a blind card."""
    state, public = room.state, room.state.public
    own, memory = state.private[public.seat], room.memories[public.seat]
    stream, win, margin = room.seats.each[public.seat].stream, memory.best.win, memory.best.margin
    move = choose_move(
        setting, layers, memory, public, own, room.seats.footprints, stream, room.most_lanes
    )
    memory.best.win, memory.best.margin = win, margin
    describe_move(setting, memory, public, own, move)
    apply_move_by_call(setting.board, state, move)


@inline_kernel
def _note_inputs(setting: Setting, memory: Memory, counts: Array, flags: Array) -> None:
    """`flags` has a bit for each row after those of the counts."""
    seen, skipped = memory.seen, setting.count_row_count
    for slot in range(COUNT_SLOTS):
        if setting.count_steps[slot]:
            counts[setting.count_rows[slot]] = seen.counts[slot] * (1 / TYPICAL)
    for word in range(len(flags)):
        flags[word] = 0
    for slot in range(LEVEL_SLOTS):
        if seen.levels[slot]:
            set_bit(flags, setting.level_rows[slot] + seen.levels[slot] - 1 - skipped)
    for word in range(FLAG_WORDS):
        if seen.flags[word]:
            first = setting.flag_rows[word] - skipped
            shift = first & (WORD - 1)
            flags[first >> 6] |= seen.flags[word] << shift
            if shift:
                flags[(first >> 6) + 1] |= seen.flags[word] >> (WORD - shift) & ~(-1 << shift)


@inline_kernel
def _note_ranking(setting: Setting, memory: Memory, ranking: Array) -> None:
    """The first layer's units, then each lane's worth less the best move's, then its traits."""
    shortlist, lanes = memory.shortlist, setting.board.lane_count
    for unit in range(FIRST):
        ranking[unit] = shortlist.units[unit] / UNIT
    for lane in range(lanes):
        loss = (shortlist.worths[lane] - memory.best.worth) / ONE
        ranking[FIRST + lane], traits = loss if has_bit(shortlist.lanes, lane) else NOT_CLAIMABLE, 0
        for trait in range(TRAIT_COUNT):
            traits |= (shortlist.traits[lane >> 6, trait] >> (lane & 63) & 1) << trait
        ranking[FIRST + lanes + lane] = traits


@inline_kernel
def _note_values(memory: Memory, values: Array) -> None:
    values[WIN], values[MARGIN] = memory.value.win / ONE, memory.value.margin / ONE
    values[BEST_WIN], values[BEST_MARGIN] = memory.best.win / ONE, memory.best.margin / ONE
    values[STANDING], values[SEAT] = memory.standing / ONE, memory.survey.seat


@inline_kernel
def _work_out_targets(
    setting: Setting, room: Classroom, values: Array, first: int, end: int
) -> None:
    players, scores, carried = setting.board.players, room.outcome.scores, room.carried
    score_game(setting.board, room.state, room.outcome)
    everyone = 0
    for seat in range(players):
        everyone += scores[seat].total
    for seat in range(players):
        total, winners = scores[seat].total, scores[seat].joint_winners
        carried[seat, WIN] = 1 / winners if winners else 0.0
        carried[seat, MARGIN] = (total - (everyone - total) / (players - 1)) / setting.point_unit
    for sample in range(end - 1, first - 1, -1):
        seat = int(values[sample, SEAT])
        for output in range(2):
            target, reached = carried[seat, output], values[sample, output]
            values[sample, output] = target - values[sample, STANDING] * (output == MARGIN)
            best = values[sample, BEST_WIN + output]
            carried[seat, output] = best + room.decay * (target - reached)
