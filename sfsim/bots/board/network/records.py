"""What the network bot knows before a game, and what it works out during a decision."""

from sfsim.bots.board.network import inputs as _  # noqa: F401 (declares the blocks)
from sfsim.bots.board.network.blocks import CARD_TRAITS, COUNTS, FLAGS, LEVELS, ROOM, TRAITS
from sfsim.bots.board.planning.borrowing import Borrowing
from sfsim.compiled.bits import WORD
from sfsim.compiled.layers import FIRST, SECOND
from sfsim.compiled.records import (
    Int16,
    Int16s,
    Int32s,
    Int64s,
    Record,
    Records,
    UInt16s,
    sized,
)
from sfsim.compiled.vectors import WIDTH, WORDS
from sfsim.editions.limits import (
    MAX_CARS,
    MAX_LANES,
    MAX_LOCATIONS,
    MAX_POINTS,
    MAX_TICKETS,
)
from sfsim.engine.board.legal import MAX_CLAIMS_OF_A_LANE
from sfsim.engine.board.longest_path import Trail
from sfsim.engine.board.state import CARD_KINDS, LANE_WORDS, WILD, Board, Public

COUNT_SLOTS, LEVEL_SLOTS, FLAG_WORDS = COUNTS.room(WIDTH), LEVELS.room(WIDTH), FLAGS.room(WORDS)
LANE_TRAITS, TRAIT_COUNT = len(TRAITS), len(TRAITS) + len(CARD_TRAITS)
# The head's options: each kind of face-up card, these two, and from DRAWS on the lanes.
BLIND, TICKETS, DRAWS = range(WILD + 1, WILD + 4)
MOST_OPTIONS = DRAWS + MAX_LANES
_LEVEL_ROWS = sum([ROOM[block.each] * int(block.size) for block in LEVELS])
MAX_ROWS = COUNT_SLOTS + _LEVEL_ROWS + FLAG_WORDS * WORD + TRAIT_COUNT + MOST_OPTIONS
PLACE_WORDS, TICKET_WORDS = MAX_LOCATIONS // WORD, MAX_TICKETS // WORD

ONE = 1 << 16  # of a win share or a margin, as the network gives them
TYPICAL = 1 << 11  # a count of its typical size, as the first layer takes it
UNIT = 1 << 9  # of a hidden unit
SIGMOID_STEPS = 512  # from -8 to 8

ODDS_UNIT = UNIT * UNIT  # of the head's scores, which are log odds of being the best move
WORST = -(1 << 60)

FAR = 32767
CARS_IN_PRICE = 63  # the low bits of a price are the cars that it takes
MOST_FINISHES = 8
MOST_WEIGHED = 512  # any more take the last place in turn
MOST_ASKED = 128
_MATRIX = MAX_LOCATIONS * MAX_LOCATIONS + 22 * WIDTH  # the excess keeps matrices apart in cache


class Setting(Record, aligned=True):
    """An edition at one player count, and where each input has its weights."""

    board: Board
    count_steps: Int16s = sized(COUNT_SLOTS)  # TYPICAL over the typical size; 0 if unused
    count_limits: Int16s = sized(COUNT_SLOTS)
    level_limits: Int16s = sized(LEVEL_SLOTS)
    takes: Int16s = sized(CARD_KINDS, CARD_KINDS)  # by a lane's colour, 0 at the cards that pay
    point_planes: Int64s = sized(
        MAX_POINTS.bit_length(), LANE_WORDS
    )  # lanes by bit of their points
    bits: Int64s = sized(len(CARD_TRAITS))  # 1, 2, 4 and so on
    all_lanes: Int64s = sized(LANE_WORDS)
    first_lanes: Int64s = sized(LANE_WORDS)  # of their links
    count_rows: Int16s = sized(COUNT_SLOTS)
    level_rows: Int16s = sized(LEVEL_SLOTS)  # of the value 1; 0 has no weights
    flag_rows: Int16s = sized(FLAG_WORDS)
    count_row_count: int  # these rows come first
    trait_row: int  # the head's rows come last: the traits, and then the options
    plane_count: int
    link_count: int
    stride: int
    step_count: int
    point_unit: int
    units_per_point: int  # in ONEs
    turns_per_card: int  # in ONEs
    ticket_points: int  # of the whole deck
    quarter_turns_per_car: int  # spent on claims, with lanes of the mean length
    steps: UInt16s = sized(MAX_LOCATIONS * MAX_LOCATIONS, 3)
    link_at: Int16s = sized(_MATRIX)


class Layers(Record, aligned=True):
    """A network's weights as integers. `quantising` has their units."""

    second: Int16s = sized(FIRST * SECOND)
    outputs: Int16s = sized(2 * SECOND)
    second_biases: Int32s = sized(SECOND)
    output_biases: Int64s = sized(2)
    identity: int  # differs between networks
    margin_weight: int  # in ONEs: what a margin of one point unit is worth beside a win
    padding: Int64s = sized(4)
    first: Int16s = sized(MAX_ROWS, FIRST)
    sigmoid: Int32s = sized(SIGMOID_STEPS + 2)


class Habit(Record):
    """The weights of that name, with the `link` of the lane that it waits for."""

    is_held: int
    keeps: int
    draws_on: int
    draws_from: int
    draws_before: int
    claims_at: int
    waits_until: int
    link: int


class NetworkBot(Record, aligned=True):
    setting: Setting
    layers: Layers
    most_lanes: int  # that a decision weighs
    doubt: int  # how far behind in the head's scores a move is still weighed, or else NONE
    habit: Habit


class Inputs(Record, aligned=True):
    counts: Int16s = sized(COUNT_SLOTS)
    levels: Int16s = sized(LEVEL_SLOTS)
    flags: Int64s = sized(FLAG_WORDS)


class Survey(Record, aligned=True):
    """What holds for every move of one decision."""

    hand: Int16s = sized(CARD_KINDS)
    row: Int16s = sized(CARD_KINDS)
    unseen: Int16s = sized(CARD_KINDS)  # what a blind draw could bring
    odds: Int16s = sized(CARD_KINDS)  # the same in 64ths
    prospects: Int16s = sized(MAX_TICKETS + WIDTH)  # the tickets that a draw could bring,
    prospect_points: Int16s = sized(MAX_TICKETS + WIDTH)  # then zeros
    prospect_cells: UInt16s = sized(MAX_TICKETS)  # in a matrix of distances
    own_links: Int64s = sized(LANE_WORDS)
    trail_lanes: Int64s = sized(LANE_WORDS)
    near_rivals: Int64s = sized(LANE_WORDS)
    payable_by_rivals: Int64s = sized(LANE_WORDS)
    wanted_by_rival: Int64s = sized(LANE_WORDS)
    bridges: Int64s = sized(LANE_WORDS)
    visited: Int64s = sized(PLACE_WORDS)
    prospect_set: Int64s = sized(TICKET_WORDS)
    seat: int
    turn: int
    game: int  # if the rest of this turn may use the survey
    turns_left: int  # NONE until the end is set off
    cars: int
    budget: int
    deck_size: int
    discard_size: int
    station_cost: int
    extra_cards: int  # that the move being described pays for a station, or for a tunnel's hits
    lanes_owned: int
    parts: int
    trail: int
    prospect_count: int
    prospect_share: int  # in ONEs: one of them in 64ths of all,
    prospect_scale: int  # and one of their points in 128ths
    routes_described: int  # which move the inputs stand at, or 0
    souvenirs_described: int
    rival_pace: int  # in quarter turns, until the quickest can set off the end
    turns_after_rivals_end: int
    rival_tickets: int  # the most that one holds
    rival_trail: int
    best_rival: int  # points that it may have
    mean_rival: int  # the same, in ONEs
    best_lane: Int16s = sized(MAX_LANES)  # by link
    other_lane: Int16s = sized(MAX_LANES)  # a twin that is open too, or the same lane


class Choice(Record):
    """A planned link that more than one colour pays for."""

    colour: Int16
    other: Int16
    cards: Int16


class Finish(Record):
    """An open ticket that lacks one lane."""

    lanes: Int64s = sized(LANE_WORDS)
    swing: int


class Plan(Record, aligned=True):
    """A seat's lanes, tickets and souvenirs after one move."""

    needs: Int16s = sized(CARD_KINDS)  # the cards for the planned links that leave no choice
    open_lanes: Int64s = sized(LANE_WORDS)  # and within the cars
    lanes: Int64s = sized(LANE_WORDS)  # one for each planned link
    twins: Int64s = sized(LANE_WORDS)
    threatened: Int64s = sized(LANE_WORDS)
    token_lanes: Int64s = sized(LANE_WORDS)
    trail_lanes: Int64s = sized(LANE_WORDS)
    visited: Int64s = sized(PLACE_WORDS)
    places: Int64s = sized(PLACE_WORDS)  # the ends of the planned links
    cars: int
    parts: int
    done: int
    points: int  # with every open ticket failed, and without souvenirs
    swing: int  # of the planned tickets
    plan_cars: int
    size: int
    stations_left: int
    stations: int  # that the plan would build
    souvenir_points: int
    next_souvenir: int
    choice_count: int
    finish_count: int
    open_count: int
    finishes: Records[Finish] = sized(MOST_FINISHES)
    choices: Records[Choice] = sized(MAX_CARS)
    open_tickets: Int16s = sized(MAX_TICKETS)  # the best first
    links: Int16s = sized(MAX_CARS + MAX_LOCATIONS)


class Shortlist(Record, aligned=True):
    units: Int16s = sized(FIRST)
    lanes: Int64s = sized(LANE_WORDS)
    traits: Int64s = sized(LANE_WORDS, LANE_TRAITS)  # as sets of lanes
    trait_scores: Int64s = sized(TRAIT_COUNT)
    card_traits: Int64s = sized(CARD_KINDS)  # as a set for each kind
    finishing: Int64s = sized(LANE_WORDS)
    draw_scores: Int64s = sized(CARD_KINDS)
    longest: int  # of the lanes that the hand pays for,
    longest_with_token: int  # and of those with a token
    count: int  # of the lanes that could be claimed
    scores: Int64s = sized(MAX_LANES)  # of those, each above its number
    last: int  # of the lanes that are kept


class Duel(Record, aligned=True):
    """The only rival's view of the board."""

    prices: Int16s = sized(_MATRIX)
    distances: Int16s = sized(_MATRIX)
    blocked: Int16s = sized(_MATRIX)  # the distances after a claim
    beliefs: Int16s = sized(MAX_TICKETS)  # by prospect, that it holds that ticket


class Value(Record):
    """Of a position, in ONEs."""

    win: int
    margin: int  # over the rivals' mean, in point units
    worth: int  # the two together


class Weighed(Record):
    move: int
    win: int
    margin: int
    worth: int


class Memory(Record, aligned=True):
    """Working space. Only the head's later cards of a turn depend on what it held before."""

    sums: Int16s = sized(FIRST)  # the first layer, for the inputs that it has `seen`
    units: Int16s = sized(FIRST)
    nearest: Int16s = sized(MAX_LOCATIONS)
    prospect_prices: Int16s = sized(MAX_TICKETS)
    cards: Int16s = sized(CARD_KINDS)
    reach: Int16s = sized(CARD_KINDS)  # by colour, the longest lane that the hand pays for
    reach_by_row: Int16s = sized(CARD_KINDS)
    spare: Int16s = sized(CARD_KINDS)  # what the plan leaves of the hand
    payable: Int64s = sized(3, LANE_WORDS)  # now, with one more card, and with the row's cards
    inputs: Inputs
    seen: Inputs
    survey: Survey
    plan: Plan
    shortlist: Shortlist
    duel: Duel
    borrowing: Borrowing
    prices: Int16s = sized(_MATRIX)
    distances: Int16s = sized(_MATRIX)
    planned: Int16s = sized(_MATRIX)  # distances with the move made, and then the plan built
    identity: int  # of the network that `sums` belongs to
    standing: int  # the margin in sight, to which the network adds; in ONEs of a point unit
    value: Value  # of the latest position or move
    best: Value  # of the decision's best move
    idle: Value  # of a turn lost at a tunnel, once `knows_idle`
    knows_idle: int
    chosen: int
    chosen_worth: int  # with its noise
    noise: int  # the most that exploring adds to a move's worth
    claims: Int64s = sized(MAX_CLAIMS_OF_A_LANE)
    # For a search:
    blind: Records[Value] = sized(CARD_KINDS)  # after a blind draw, by the card that it brings
    weighed: Records[Weighed] = sized(MOST_WEIGHED)  # the decision's moves
    weighed_count: int
    asked: Records[Weighed] = sized(MOST_ASKED)  # moves to weigh as well. None may draw cards
    asked_count: int
    trail: Trail
    trail_table: Public  # holds only the seat's own claims
