"""The records of a board bot: what it knows before a game, and what it notes during one."""

from numpy import float32, float64, int8, int16, int32, int64, uint16

from sfsim.bots.board.policies import PLANNING, SEARCH, STRATEGY
from sfsim.editions.limits import MAX_LANES, MAX_LOCATIONS, MAX_OFFER, MAX_TICKETS
from sfsim.engine.bits import WORD
from sfsim.engine.board.layout import BOARD, CARD_KINDS, LANE_WORDS
from sfsim.engine.records import record_type, whole_cache_lines
from sfsim.engine.streams import STREAM
from sfsim.engine.vectors import FLOATS, WIDTH

# Path prices are int16, in sixteenths of a point.
PRICE_UNIT = 16
OWNED = 0
CHEAPEST = 4
FAR = 32767
OUT_OF_REACH = 28000  # what is left of FAR after any discounts

NEVER = -1e18  # the worth of a move that cannot be made

# Both are padded. Most boards use only the start of each array, and with sizes that are powers of
# two all those starts would compete for the same few sets of the processor's cache.
_MATRIX = (MAX_LOCATIONS * MAX_LOCATIONS + 22 * WIDTH,)  # flat; rows are `stride` apart
_BY_LANE = (MAX_LANES + 10 * FLOATS,)

WEIGHTS = record_type(*((weight.name, float32) for weight in PLANNING + STRATEGY + SEARCH))

LINK = record_type(
    ("start", int8),
    ("end", int8),
    ("cell", int16),  # its two places in a matrix
    ("mirror", int16),
)

PLACE = record_type(("links", int16), ("shortest", int16), ("longest", int16), ("traffic", float32))

# A column for each fact, so that a vector holds it for several lanes or tickets. Traffic is
# the share of tickets whose short paths use the link; detour, the extra spaces without it.
LANE_FACTS = record_type(
    *(
        (name, float32, _BY_LANE)
        for name in (
            "length",
            "ferries",
            "plain",
            "points",
            "traffic",
            "detour",
            "as_planned",
            "as_side",
            "wish_floor",
            "wish_ferries",
        )
    ),
    ("colour", int32, _BY_LANE),
    ("is_colour", float32, (CARD_KINDS, *_BY_LANE)),
)

TICKET_FACTS = record_type(
    *((name, float32, (MAX_TICKETS,)) for name in ("points", "penalty")),
    *((name, uint16, (MAX_TICKETS,)) for name in ("start", "end", "cell")),
)

BRIEFING = whole_cache_lines(
    ("opening_prices", int16, _MATRIX),
    ("link_at", int16, _MATRIX),
    ("bit_flags", float32, (1 << FLOATS, FLOATS)),  # each byte spread out into ones and zeros
    ("board", BOARD),
    ("lane_facts", LANE_FACTS),
    ("ticket_facts", TICKET_FACTS),
    ("all_tickets", int64, (MAX_TICKETS // WORD,)),
    ("weights", WEIGHTS),
    ("policy", int64),
    ("key", int64),  # no other briefing in this process has it
    ("stride", int64),
    ("link_count", int64),
    ("step_count", int64),
    ("mean_length", float64),
    ("mean_ticket", float64),
    ("cars_per_price", float64),
    ("turns_per_claimed_car", float64),
    ("turns_per_card", float64),
    ("links", LINK, (MAX_LANES,)),
    ("places", PLACE, (MAX_LOCATIONS,)),
    ("place_worth", float32, (MAX_LOCATIONS,)),  # for a stack, whatever the tickets
    ("lane_price", int16, (MAX_LANES,)),
    ("last_lane_price", int16, (MAX_LANES,)),  # once it is all that is left of its link
    ("opening_lane", int16, (MAX_LANES,)),  # by link, the cheapest
    ("steps", uint16, (MAX_LOCATIONS * MAX_LOCATIONS, 3)),  # see atlas.elimination_steps
)

PLANNED_LINK = record_type(
    ("link", int16),
    ("lane", int16),  # the cheapest open one,
    ("other", int16),  # and another, or the same again
    ("colour", int16),  # of the cards put by for it
)

# The links that a ticket would add to the plan.
PATH = record_type(("cars", int64), ("size", int64), ("links", int16, (MAX_LOCATIONS,)))

# Cleared for each game. All of it is derived from the table and the holding, so a bot can take
# over a seat at any point.
NOTES = whole_cache_lines(
    ("plan_lanes", int64, (LANE_WORDS,)),
    ("held", int64, (MAX_TICKETS // WORD,)),
    ("needs", int16, (CARD_KINDS,)),  # the cards that the plan is to be paid with
    ("stream", STREAM),
    ("started", int64),
    ("stale", int64),
    ("blocked", int64),
    ("claims_priced", int64),
    ("gain_cars", int64),  # its cars when `ticket_gain` was estimated,
    ("bonus_cars", int64),  # and when `lane_bonus` was filled
    ("judged_turn", int64),
    ("tickets_seen", int64),
    ("plan_size", int64),
    ("plan_cars", int64),
    ("plan_stake", int64),
    ("abandoned_stake", int64),
    ("ticket_points", int64),  # if all were completed
)

# The state of the game as one seat judges it, worked out afresh for each turn.
OUTLOOK = whole_cache_lines(
    ("token_lanes", int64, (LANE_WORDS,)),  # those that would bring a token,
    ("last_token_lanes", int64, (LANE_WORDS,)),  # the last of a stack that a rival lacks too,
    ("planned_token_lanes", int64, (LANE_WORDS,)),  # or one that the plan passes
    ("wish", float32, (CARD_KINDS,)),  # the strongest pull of a lane on each colour
    ("held", float32, (CARD_KINDS,)),  # the hand at that time, with its largest pile as GREY,
    ("free", float32, (CARD_KINDS,)),  # and what the plan leaves of it
    ("turns_left", float32),
    ("hurry", float32),  # from 0, time to spare for the plan, to 1
    ("lead", float32),  # from -1, well behind, to 1
    ("game_left", float32),
    ("token_worth", float32),
    ("missing_cards", float32),
    ("ticket_gain", float32),
    # The terms of a lane's worth that are the same all over the board: see `appraisal`.
    ("last_token", float32),
    ("planned_token", float32),
    ("plan_lane", float32),
    ("side_lane", float32),
    ("side_car", float32),
    ("side_near", float32),
    ("idle_cars", float32),
    ("wish_wilds", float32),
    ("wild_cost", float32),
    ("cards_in_time", float32),
    ("ending_length", float32),
    ("planned_ending", float32),
    ("side_ending", float32),
)

MIND = whole_cache_lines(
    ("link_prices", int16, _MATRIX),  # of single links
    ("step_prices", int16, _MATRIX),  # the same, less discounts
    ("distances", int16, _MATRIX),  # cheapest paths over those, with the plan free of cost
    ("opening_prices", int16, _MATRIX),  # both as they were in the last opening,
    ("opening_distances", int16, _MATRIX),
    ("discount", int16, (MAX_LOCATIONS,)),
    ("is_counted", int16, (MAX_LOCATIONS,)),
    ("to_path", int16, (MAX_LOCATIONS,)),
    ("notes", NOTES),
    ("outlook", OUTLOOK),
    ("lane_stake", float32, _BY_LANE),  # ticket points at stake; valid for planned lanes only
    ("lane_bonus", float32, _BY_LANE),
    ("lane_pull", float32, _BY_LANE),
    ("lane_worth", float32, _BY_LANE),
    ("lane_score", float32, _BY_LANE),
    ("place_worth", float32, (MAX_LOCATIONS,)),
    ("best_lane", int16, (MAX_LANES,)),  # by link, the cheapest open one
    ("plan", PLANNED_LINK, (MAX_LANES,)),
    ("choices", int16, (MAX_LANES,)),  # the planned links that have a choice of colour
    ("plan_index", int16, (MAX_LANES,)),  # by link; valid for planned links only
    ("tickets", int16, (MAX_TICKETS,)),  # dearest first
    ("opening_key", int64),  # of the briefing that the opening was measured with
    ("paths", PATH, (MAX_OFFER,)),
)
