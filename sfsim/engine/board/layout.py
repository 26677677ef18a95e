"""The records of a board game.

A game's STATE keeps what everyone sees (TABLE) apart from what one seat sees (HOLDING) and what
nobody sees (DECKS). A bot is handed the table and its own holding, so it cannot peek.
"""

from numpy import int8, int16, int32, int64

from sfsim.editions.limits import (
    MAX_CARDS_PER_COLOUR,
    MAX_CARS,
    MAX_COLOURS,
    MAX_LANES,
    MAX_LENGTH,
    MAX_LOCATIONS,
    MAX_OFFER,
    MAX_PLAYERS,
    MAX_ROW,
    MAX_TICKETS,
    MAX_WILDS,
)
from sfsim.engine.bits import WORD
from sfsim.engine.records import TAIL, record_type, whole_cache_lines
from sfsim.engine.streams import STREAM
from sfsim.engine.vectors import CARDS, WIDTH

NONE = -1  # no card, seat or location
WILD = MAX_COLOURS
GREY = WILD + 1
CARD_KINDS = CARDS  # room for the colours, WILD and GREY
LANE_WORDS = MAX_LANES // WORD
MAX_DECK = MAX_COLOURS * MAX_CARDS_PER_COLOUR + MAX_WILDS

# Phases: what the seat to move must decide.
OPENING, PLACING, NEW_TURN, DRAWING, KEEPING, OVER = range(6)
ENDED_BY_CARS, STALLED = range(2)

LANE = record_type(
    ("link", int16),
    ("start", int8),
    ("end", int8),
    ("length", int8),
    ("colour", int8),
    ("ferries", int8),
    ("sibling", int16),  # the link's next lane, round in a ring
    ("points", int16),
)

TICKET = record_type(("start", int8), ("end", int8), ("points", int16), ("penalty", int16))

# Rule keys that reach the kernels as they are.
PLAIN_RULES = (
    "cars",
    "end_at_cars",
    "cards_per_colour",
    "starting_hand",
    "row_size",
    "flush_at_wilds",
    "cards_per_turn",
    "face_up_wild_counts",
    "opening_tickets",
    "opening_keep",
    "drawn_tickets",
    "drawn_keep",
    "longest_path_bonus",
    "most_tickets_bonus",
)

BOARD = whole_cache_lines(
    # Sets of lanes, so that a few word operations find all that a hand can pay for.
    ("no_longer_than", int64, (MAX_LENGTH + 1, LANE_WORDS)),
    ("no_more_ferries_than", int64, (MAX_LENGTH + 1, LANE_WORDS)),
    ("payable_with", int64, (MAX_COLOURS, MAX_LENGTH + 1, LANE_WORDS)),  # so many of a colour
    ("lanes_at", int64, (MAX_LOCATIONS, LANE_WORDS)),
    ("all_but", int64, (MAX_LANES, LANE_WORDS)),  # a lane, and any that its claim closes to all
    ("all_but_link", int64, (MAX_LANES, LANE_WORDS)),
    ("single_lanes", int64, (LANE_WORDS,)),  # those whose claim closes their link
    ("numbers", int16, (MAX_TICKETS,)),  # 0, 1, 2 and so on
    *((name, int64) for name in PLAIN_RULES),
    ("players", int64),
    ("colours", int64),
    ("location_count", int64),
    ("lane_count", int64),
    ("lane_words", int64),
    ("ticket_count", int64),
    ("hand_limit", int64),  # larger than the deck when there is none
    ("rejects_return", int64),
    ("second_lanes_open", int64),
    ("stack_size", int64),
    ("spare_stacks", int64),
    ("spare_stack_size", int64),
    ("chance_places", int64),
    ("has_place_bonuses", int64),
    ("deck_counts", int16, (CARD_KINDS,)),
    ("seat_cards", int16, (MAX_PLAYERS,)),
    ("seat_points", int16, (MAX_PLAYERS,)),
    ("placer", int8, (MAX_LOCATIONS,)),  # of each spare stack
    ("souvenir_points", int16, (MAX_LOCATIONS + 2,)),
    ("is_site", int8, (MAX_LOCATIONS,)),
    ("attraction_points", int16, (MAX_LOCATIONS,)),
    ("district_points", int16, (MAX_LOCATIONS,)),
    ("district_size", int16, (MAX_LOCATIONS,)),
    ("district_next", int8, (MAX_LOCATIONS,)),  # the district's next location, round in a ring
    ("lanes", LANE, (MAX_LANES,)),
    ("tickets", TICKET, (MAX_TICKETS,)),
)

PLAYER = whole_cache_lines(
    ("open_lanes", int64, (LANE_WORDS,)),  # those that the rules still let this seat claim
    ("near_lanes", int64, (LANE_WORDS,)),  # with an end where the seat has a lane,
    ("inner_lanes", int64, (LANE_WORDS,)),  # with both,
    ("trail_lanes", int64, (LANE_WORDS,)),  # and with one end where it has an odd number
    ("taken_from_row", int16, (CARD_KINDS,)),
    ("known_cards", int16, (CARD_KINDS,)),  # taken from the row and surely not yet spent
    ("network", int16, (MAX_LOCATIONS,)),  # locations that the seat has joined share a number
    ("cars", int16),
    ("hand_size", int16),
    ("ticket_count", int16),
    ("souvenirs", int16),
    ("route_points", int32),
)

TABLE = whole_cache_lines(
    ("players", PLAYER, (MAX_PLAYERS,)),
    ("last_lanes", int64, (LANE_WORDS,)),  # those whose claim would close their link
    ("discards", int16, (CARD_KINDS,)),
    ("face_down", int16, (CARD_KINDS,)),  # in the deck, or in a hand and not known
    ("row_slots", int16, (CARD_KINDS,)),  # as bits, where the row shows each kind
    ("row_gaps", int64),
    ("phase", int64),
    ("seat", int64),
    ("turn", int64),
    ("budget", int64),  # left for drawing cards this turn
    ("passes", int64),
    ("trigger_seat", int64),
    ("last_turn", int64),  # 0 until the last round is set off
    ("end_reason", int64),
    ("deck_size", int64),
    ("discard_size", int64),
    ("tickets_drawn", int64),  # ever, off the top of the ticket deck
    ("tickets_left", int64),
    ("claim_count", int64),
    ("stack_count", int64),
    ("spares_placed", int64),
    ("chance_location", int64),  # where the next stack must go, under random placement
    ("reshuffles", int64),
    ("dry_turns", int64),
    ("row", int8, (MAX_ROW,)),
    ("stacks", int8, (MAX_LOCATIONS,)),  # their locations
    ("has_stack", int8, (MAX_LOCATIONS,)),
    ("tokens", int16, (MAX_LOCATIONS,)),
    # By location, sets of seats: holding its symbol; with a lane there.
    ("collectors", int16, (MAX_LOCATIONS,)),
    ("visitors", int8, (MAX_LOCATIONS,)),
    TAIL,
    ("owner", int8, (MAX_LANES,)),  # valid for claimed lanes only
    ("claims", int16, (MAX_LANES,)),  # lanes in the order claimed
)

LEFT_THE_GAME = -1

HOLDING = whole_cache_lines(
    ("hand", int16, (CARD_KINDS,)),
    ("seat", int64),
    ("offer_size", int64),
    TAIL,
    ("offer", int16, (MAX_OFFER,)),
    ("tickets", int16, (MAX_TICKETS,)),
    # For a ticket that this seat rejected: the value of `tickets_drawn` once it has been drawn
    # again, or LEFT_THE_GAME. Anyone can count that along.
    ("rejected", int16, (MAX_TICKETS,)),
)

DECKS = record_type(
    ("card_stream", STREAM),
    ("ticket_stream", STREAM),
    ("placement_stream", STREAM),
    ("cards", int16, (MAX_DECK + WIDTH,)),  # the top card is last
    ("tickets", int16, (MAX_TICKETS,)),  # a ring; the top is at tickets_drawn
)

STATE = record_type(("table", TABLE), ("holdings", HOLDING, (MAX_PLAYERS,)), ("decks", DECKS))

SCORE = record_type(
    ("total", int64),
    ("ticket_points", int64),
    ("souvenir_points", int64),
    ("bonus_points", int64),
    ("completed", int64),
    ("longest_path", int64),
    ("rank_key", int64),  # total and tie-breaks in one number
    ("joint_winners", int64),  # 0 for a loser
)

# Working space of the longest-path search, over one seat's lanes.
TRAIL = record_type(
    ("edge_count", int64),
    ("best", int64),
    ("gave_up", int64),
    ("edge_start", int16, (MAX_CARS,)),
    ("edge_end", int16, (MAX_CARS,)),
    ("edge_length", int16, (MAX_CARS,)),
    ("used", int8, (MAX_CARS,)),
    ("first_exit", int16, (MAX_LOCATIONS,)),  # exit 2e leaves by edge e's start, 2e + 1 by its end
    ("next_exit", int16, (2 * MAX_CARS,)),
    ("odd", int8, (MAX_LOCATIONS,)),
    ("shortest", int16, (MAX_LOCATIONS,)),
    ("root", int16, (MAX_LOCATIONS,)),
    ("weight", int16, (MAX_LOCATIONS,)),
    ("path_exit", int16, (MAX_CARS + 4,)),
    ("path_location", int16, (MAX_CARS + 4,)),
)

OUTCOME = record_type(("scores", SCORE, (MAX_PLAYERS,)), ("trail", TRAIL))
