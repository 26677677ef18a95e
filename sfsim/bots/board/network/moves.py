"""Weighing every distinct move by the position after it, and picking the best."""

from sfsim.bots.board.footprints import Footprints
from sfsim.bots.board.network.inference import evaluate, use_network
from sfsim.bots.board.network.position import AN_OFFER, NOTHING, SET_UP, describe_position
from sfsim.bots.board.network.records import Layers, Memory, Setting
from sfsim.bots.board.network.routes import describe_routes
from sfsim.bots.board.network.shortlist import shortlist_lanes
from sfsim.bots.board.network.souvenirs import describe_souvenirs
from sfsim.bots.board.network.survey import survey_table
from sfsim.compiled.bits import WORD, count_bits, lowest_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.engine.board import moves
from sfsim.engine.board.legal import (
    fewest_to_keep,
    fewest_wilds,
    list_claims,
    may_draw_blind,
    may_place_at,
    takeable_slots,
    takes_both_tokens,
)
from sfsim.engine.board.state import (
    DRAWING,
    KEEPING,
    NONE,
    OPENING,
    PLACING,
    WILD,
    Private,
    Public,
)
from sfsim.engine.streams import Stream, random_below

_WORST = -(1 << 60)
_RARE_CHOICE = 3  # times the noise, for tickets and places


@kernel
def choose_move(
    setting: Setting,
    layers: Layers,
    memory: Memory,
    public: Public,
    own: Private,
    footprints: Footprints,
    stream: Stream,
    most_lanes: int,
) -> int:
    """Leaves the value of the best move in `memory.best`. Only `memory.noise` uses the stream."""
    board = setting.board
    use_network(layers, memory)
    survey_table(setting, memory, public, own, footprints)
    memory.chosen, memory.chosen_worth, memory.best.worth = moves.PASS, _WORST, _WORST
    if public.phase == OPENING or public.phase == KEEPING:
        for kept in range(1 << own.offer_size):
            if count_bits(kept) >= fewest_to_keep(board, public, own):
                move = moves.move_of(moves.KEEP_TICKETS, kept)
                _weigh(setting, layers, memory, public, own, move, stream)
    elif public.phase == PLACING:
        for location in range(board.location_count):
            if may_place_at(board, public, location):
                move = moves.move_of(moves.PLACE_STACK, location)
                _weigh(setting, layers, memory, public, own, move, stream)
    else:
        if public.phase != DRAWING:
            describe_move(setting, memory, public, own, moves.DRAW_TICKETS)
            evaluate(setting, layers, memory)
            if public.tickets_left > 0:
                _consider(memory, moves.DRAW_TICKETS, stream)
            shortlist_lanes(setting, layers, memory, public, own, footprints, most_lanes)
        _weigh_draws(setting, layers, memory, public, own, stream)
        if public.phase != DRAWING:
            _weigh_claims(setting, layers, memory, public, own, stream)
    return memory.chosen


@inline_kernel
def _weigh_draws(
    setting: Setting, layers: Layers, memory: Memory, public: Public, own: Private, stream: Stream
) -> None:
    """A blind card is worth the mean over the kinds unseen, a face-up one before the refill."""
    survey, value = memory.survey, memory.value
    slots, is_blind = takeable_slots(setting.board, public), may_draw_blind(setting.board, public)
    _describe_board(setting, memory, public, own, moves.DRAW_DECK)
    win = margin = worth = cards = 0
    for card in range(WILD + 1):
        if is_blind and survey.unseen[card]:
            describe_position(setting, memory, card, False, NONE, 0, NOTHING)
            evaluate(setting, layers, memory)
            count = survey.unseen[card]
            win, margin = win + count * value.win, margin + count * value.margin
            worth, cards = worth + count * value.worth, cards + count
        if slots & public.row_slots[card]:
            describe_position(setting, memory, card, True, NONE, 0, NOTHING)
            evaluate(setting, layers, memory)
            slot = lowest_bit(public.row_slots[card])
            _consider(memory, moves.move_of(moves.DRAW_ROW, slot), stream)
    if is_blind:
        cards = max(cards, 1)
        value.win, value.margin, value.worth = win // cards, margin // cards, worth // cards
        _consider(memory, moves.DRAW_DECK, stream)


@inline_kernel
def _weigh_claims(
    setting: Setting, layers: Layers, memory: Memory, public: Public, own: Private, stream: Stream
) -> None:
    """Each lane of the shortlist, in each colour with the fewest wilds, for each token."""
    board = setting.board
    for word in range(board.lane_words):
        lanes = memory.shortlist.lanes[word]
        while lanes:
            number = word * WORD + lowest_bit(lanes)
            lanes, lane = without_lowest(lanes), board.lanes[number]
            count = list_claims(board, public, own, number, memory.claims, 0)
            fewest, worth = lane.length, _WORST
            for index in range(count):
                fewest = min(fewest, moves.wilds_of(memory.claims[index]))
            for index in range(count):
                move = memory.claims[index]
                wilds = moves.wilds_of(move)
                is_thrifty = wilds == fewest_wilds(lane, own, moves.colour_of(move))
                if wilds == fewest or (is_thrifty and wilds == fewest + 1 < lane.length):
                    _weigh(setting, layers, memory, public, own, move, stream)
                    worth = max(worth, memory.value.worth)
            memory.shortlist.worths[number] = worth


@kernel
def _weigh(
    setting: Setting,
    layers: Layers,
    memory: Memory,
    public: Public,
    own: Private,
    move: int,
    stream: Stream,
) -> None:
    describe_move(setting, memory, public, own, move)
    evaluate(setting, layers, memory)
    _consider(memory, move, stream)


@kernel
def describe_move(
    setting: Setting, memory: Memory, public: Public, own: Private, move: int
) -> None:
    """After `survey_table`. For a blind draw, `describe_position` must follow with the card."""
    kind = moves.kind_of(move)
    _describe_board(setting, memory, public, own, move)
    gained = public.row[moves.target_of(move)] if kind == moves.DRAW_ROW else NONE
    paid, wilds = (
        (moves.colour_of(move), moves.wilds_of(move)) if kind == moves.CLAIM else (NONE, 0)
    )
    to_come = SET_UP if public.turn == 0 else AN_OFFER if kind == moves.DRAW_TICKETS else NOTHING
    describe_position(setting, memory, gained, True, paid, wilds, to_come)


@kernel
def _describe_board(
    setting: Setting, memory: Memory, public: Public, own: Private, move: int
) -> None:
    """Consecutive moves often leave the same lanes and tickets, which are then not described."""
    kind, target, survey = moves.kind_of(move), moves.target_of(move), memory.survey
    claimed = target if kind == moves.CLAIM else NONE
    kept = target if kind == moves.KEEP_TICKETS else 0
    taken = moves.souvenir_of(move) if kind == moves.CLAIM else NONE
    placed = target if kind == moves.PLACE_STACK else NONE
    routes = 1 + (claimed + 1 << 12 | kept)
    souvenirs = routes << 24 | taken + 1 << 12 | placed + 1
    if survey.routes_described != routes:
        describe_routes(setting, memory, public, own, claimed, kept)
    if survey.souvenirs_described != souvenirs:
        lane = setting.board.lanes[max(claimed, 0)]
        takes_both = claimed != NONE and takes_both_tokens(setting.board, public, own.seat, lane)
        describe_souvenirs(setting, memory, public, taken, lane.end if takes_both else NONE, placed)
    survey.routes_described, survey.souvenirs_described = routes, souvenirs


@inline_kernel
def _consider(memory: Memory, move: int, stream: Stream) -> None:
    value, best = memory.value, memory.best
    if value.worth > best.worth:
        best.win, best.margin, best.worth = value.win, value.margin, value.worth
    worth = value.worth
    if memory.noise:
        noise = memory.noise * (_RARE_CHOICE if moves.kind_of(move) > moves.DRAW_TICKETS else 1)
        worth += random_below(stream, noise) + random_below(stream, noise)
    if worth > memory.chosen_worth:
        memory.chosen, memory.chosen_worth = move, worth
