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
    TYPICAL,
    Layers,
    Memory,
    Setting,
)
from sfsim.bots.board.seats import Seats, ask, open_seats
from sfsim.bots.chooser import Handle
from sfsim.compiled.bits import WORD, set_bit
from sfsim.compiled.decorators import entry_point, inline_kernel, kernel
from sfsim.compiled.records import Array, Float64s, Int16s, Record, Records, sized
from sfsim.editions.limits import MAX_OFFER, MAX_PLAYERS
from sfsim.engine.board import moves
from sfsim.engine.board.play import apply_move_by_call
from sfsim.engine.board.scoring import Outcome, score_game
from sfsim.engine.board.setup import deal_game
from sfsim.engine.board.state import DRAWING, NEW_TURN, NONE, OPENING, OVER, TUNNELLING, WILD, State
from sfsim.engine.streams import random_fraction
from sfsim.learning.rankings import Ranking, note_ranking

# The columns of `values`. The first two end up as the targets, less what was already in sight.
WIN, MARGIN, BEST_WIN, BEST_MARGIN, STANDING, SEAT = range(6)
VALUE_COLUMNS = 6
GAMES, WINS = range(2)  # the columns of `shares`, whose rows are the seats and then the tickets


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
    ranked_share: float  # of the turns and draws, those that the head learns from
    wide_share: float  # of those, the ones that weigh `wide_lanes`
    wide_lanes: int
    rankings: int  # how many there have been
    dealt: Int16s = sized(MAX_PLAYERS, MAX_OFFER)  # the opening tickets,
    dealt_counts: Int16s = sized(MAX_PLAYERS)  # and how many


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
    rankings: Records[Ranking],
    shares: Array,
) -> int:
    """Fill a row of `counts`, `flags` and `values` for each sample, and return how many."""
    board, public, samples, room.rankings = setting.board, room.state.public, 0, 0
    for game in range(len(deals)):
        deal_game(board, room.state, seed, deals[game])
        open_seats(board, room.seats, seed, deals[game])
        first = samples
        while public.phase != OVER:
            seat = public.seat
            if public.phase == OPENING:
                _note_offer(room, seat)
            if room.rival.choose and seat != deals[game] % board.players:
                apply_move_by_call(board, room.state, ask(room.rival, room.state, room.seats))
            elif _play_move(setting, layers, room, rankings) and samples < len(values):
                _note_inputs(setting, room.memories[seat], counts[samples], flags[samples])
                _note_values(room.memories[seat], values[samples])
                samples += 1
        _work_out_targets(setting, room, values, first, samples)
        _tally_wins(room, board.players, shares)
    return samples


@inline_kernel
def _play_move(
    setting: Setting, layers: Layers, room: Classroom, rankings: Records[Ranking]
) -> bool:
    """Evaluate the position that the move really reaches. Returns False for a pass."""
    state, public = room.state, room.state.public
    own, memory = state.private[public.seat], room.memories[public.seat]
    stream, memory.noise = room.seats.each[public.seat].stream, room.noise
    chance = random_fraction(stream) / room.ranked_share
    lanes = room.wide_lanes if chance < room.wide_share else room.most_lanes
    move = choose_move(setting, layers, memory, public, own, room.seats.footprints, stream, lanes)
    is_for_head = public.phase == NEW_TURN or public.phase == DRAWING
    if is_for_head and chance < 1 and memory.weighed_count > 1 and room.rankings < len(rankings):
        note_ranking(setting, layers, memory, public, own, rankings[room.rankings])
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


@inline_kernel
def _note_offer(room: Classroom, seat: int) -> None:
    own = room.state.private[seat]
    room.dealt_counts[seat] = own.offer_size
    for index in range(own.offer_size):
        room.dealt[seat, index] = own.offer[index]


@inline_kernel
def _tally_wins(room: Classroom, players: int, shares: Array) -> None:
    for seat in range(players):
        winners = room.outcome.scores[seat].joint_winners
        for index in range(room.dealt_counts[seat] + 1):
            row = MAX_PLAYERS + room.dealt[seat, index - 1] if index else seat
            shares[row, GAMES] += 1
            shares[row, WINS] += 1 / winners if winners else 0.0
        room.dealt_counts[seat] = 0
