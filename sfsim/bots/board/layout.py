"""The records of a board bot: what it knows before a game, and what it notes during one."""

from numpy import float32, float64, int8, int16, int64, uint16

from sfsim.bots.board.policies import PLANNING, SEARCH, STRATEGY
from sfsim.editions.limits import MAX_LANES, MAX_LENGTH, MAX_LOCATIONS, MAX_TICKETS
from sfsim.engine.bits import WORD
from sfsim.engine.board.layout import BOARD, CARD_KINDS, LANE_WORDS
from sfsim.engine.records import record_type, whole_cache_lines
from sfsim.engine.streams import STREAM

# Path prices are int16, in sixteenths of a point.
PRICE_UNIT = 16
SECURED = 1  # a link owned or already planned; above 0 so that tracing a path cannot loop
CHEAPEST = 4
FAR = 32767

_MATRIX = (MAX_LOCATIONS * MAX_LOCATIONS,)  # flat; rows are `stride` apart

WEIGHTS = record_type(*((weight.name, float64) for weight in PLANNING + STRATEGY + SEARCH))

LINK = record_type(
    ("first_lane", int16),
    ("start", int8),
    ("end", int8),
    ("cell", int16),  # its two places in a matrix
    ("mirror", int16),
    ("traffic", float32),  # the share of tickets whose short paths use it
    ("detour", float32),  # extra spaces between its ends without it
)

PLACE = record_type(("links", int16), ("shortest", int16), ("traffic", float32))

BRIEFING = whole_cache_lines(
    ("opening_prices", int16, _MATRIX),
    ("link_at", int16, _MATRIX),
    ("board", BOARD),
    ("weights", WEIGHTS),
    ("policy", int64),
    ("stride", int64),
    ("link_count", int64),
    ("step_count", int64),
    ("mean_length", float64),
    ("mean_ticket", float64),
    ("cars_per_price", float64),
    ("turns_per_claimed_car", float64),
    ("turns_per_card", float64),
    ("decay", float64, (MAX_LENGTH + 1,)),  # powers of wish_decay
    ("links", LINK, (MAX_LANES,)),
    ("places", PLACE, (MAX_LOCATIONS,)),
    ("lane_price", int16, (MAX_LANES,)),
    ("opening_lane", int16, (MAX_LANES,)),  # by link, the cheapest
    ("steps", uint16, (MAX_LOCATIONS * MAX_LOCATIONS, 3)),  # see atlas.elimination_steps
)

PLANNED_LINK = record_type(
    ("stake", int64),  # the swing in ticket points that depends on it
    ("link", int16),
    ("colour", int16),  # of the cards put by for it
    ("reserved", int16),
)

# Cleared for each game. All of it is derived from the table and the holding, so a bot can take
# over a seat at any point.
NOTES = record_type(
    ("stream", STREAM),
    ("started", int64),
    ("stale", int64),
    ("blocked", int64),
    ("claims_seen", int64),
    ("planned_at_claim", int64),
    ("tickets_seen", int64),
    ("plan_size", int64),
    ("plan_cars", int64),
    ("plan_stake", int64),
    ("abandoned_stake", int64),
    ("missing_cards", int64),
    ("scanned_turn", int64),
    ("plan_lanes", int64, (LANE_WORDS,)),
    ("held", int64, (MAX_TICKETS // WORD,)),
    ("free", int16, (CARD_KINDS,)),  # cards in hand that the plan does not need
    ("short", int16, (CARD_KINDS,)),  # cards that it needs and the hand lacks
)

# The state of the game as one seat judges it, worked out afresh for each turn.
OUTLOOK = record_type(
    ("turns_left", float64),
    ("hurry", float64),  # from 0, time to spare for the plan, to 1
    ("lead", float64),  # from -1, well behind, to 1
    ("game_left", float64),
    ("token_worth", float64),
    ("side_car", float64),
    ("wish", float64, (CARD_KINDS,)),
    ("wish_until", int16, (CARD_KINDS,)),
    ("unseen", int16, (CARD_KINDS,)),
    ("card_worth", float64, (CARD_KINDS,)),
)

MIND = whole_cache_lines(
    ("link_prices", int16, _MATRIX),  # of single links
    ("step_prices", int16, _MATRIX),  # the same, less discounts, with the plan secured
    ("distances", int16, _MATRIX),  # cheapest paths over step_prices
    ("discount", int16, (MAX_LOCATIONS,)),
    ("notes", NOTES),
    ("outlook", OUTLOOK),
    ("best_lane", int16, (MAX_LANES,)),  # by link, the cheapest open one
    ("plan", PLANNED_LINK, (MAX_LANES,)),
    ("plan_index", int16, (MAX_LANES,)),  # by link; valid for planned links only
    ("tickets", int16, (MAX_TICKETS,)),  # dearest first
    ("place_worth", float64, (MAX_LOCATIONS,)),
    ("on_plan", int8, (MAX_LOCATIONS,)),
    ("path", int8, (MAX_LOCATIONS,)),  # by location, the next on the path last traced
)
