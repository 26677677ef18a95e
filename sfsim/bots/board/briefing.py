"""Building what a bot knows before a game: the board, its weights and the atlas."""

from itertools import count

import numpy as np

from sfsim.bots.board.atlas import elimination_steps, survey
from sfsim.bots.board.layout import BRIEFING, CHEAPEST, FAR, PRICE_UNIT, WEIGHTS
from sfsim.bots.board.policies import POLICIES
from sfsim.editions.limits import MAX_TICKETS
from sfsim.editions.model import Edition
from sfsim.engine.board.layout import CARD_KINDS, GREY
from sfsim.engine.jit import Array, Record
from sfsim.engine.records import allocate, duplicate
from sfsim.engine.vectors import FLOATS, WIDTH

_DEAREST = 1500  # low enough for long paths to stay below FAR
_KEYS = count(1)


def build_common_briefing(edition: Edition, board: Record) -> Array:
    """The part that is the same for every bot."""
    briefings = allocate(BRIEFING)
    brief, locations = briefings[0], len(edition.locations)
    brief["board"] = board
    brief["stride"] = stride = -(-locations // WIDTH) * WIDTH
    brief["link_count"] = len(edition.links)
    brief["mean_length"] = np.mean([lane.length for lane in edition.lanes])
    brief["bit_flags"] = np.arange(1 << FLOATS)[:, None] >> np.arange(FLOATS) & 1
    brief["mean_ticket"] = np.mean([ticket.points for ticket in edition.tickets] or [0])
    brief["turns_per_claimed_car"] = 1 / brief["mean_length"]
    brief["turns_per_card"] = 1 / edition.rules["cards_per_turn"]
    steps = elimination_steps(list(edition.links), locations)
    brief["step_count"] = len(steps)
    brief["steps"][: len(steps)] = [(r * stride, v * stride, r * stride + v) for r, v in steps]
    traffic, detour, passing = survey(edition.lanes, edition.tickets, locations)
    for index, (a, b) in enumerate(edition.links):
        cells = a * stride + b, b * stride + a
        brief["links"][index] = (a, b, *cells)
        brief["link_at"][list(cells)] = index
    _list_facts(brief, "lane_facts", board["lanes"][: len(edition.lanes)])
    _list_facts(brief, "ticket_facts", board["tickets"][: len(edition.tickets)])
    lanes, tickets = brief["lane_facts"], brief["ticket_facts"]
    lanes["traffic"][: len(edition.lanes)] = [traffic[lane.link] for lane in edition.lanes]
    lanes["detour"][: len(edition.lanes)] = [detour[lane.link] for lane in edition.lanes]
    lanes["plain"] = lanes["length"] - lanes["ferries"]
    lanes["is_colour"] = lanes["colour"] == np.arange(CARD_KINDS)[:, None]
    tickets["cell"] = tickets["start"] * stride + tickets["end"]
    members = np.arange(MAX_TICKETS) < len(edition.tickets)
    brief["all_tickets"] = np.packbits(members, bitorder="little").view("<i8")
    for place in range(locations):
        lengths = [lane.length for lane in edition.lanes if place in lane.link]
        links = sum(place in link for link in edition.links)
        brief["places"][place] = (links, min(lengths or [0]), max(lengths or [0]), passing[place])
    return briefings


def _list_facts(brief: Record, name: str, records: Array) -> None:
    for fact in set(records.dtype.names) & set(brief[name].dtype.names):
        brief[name][fact][: len(records)] = records[fact]


def brief_bot(
    common: Array, edition: Edition, policy: str, weights: tuple[tuple[str, float], ...]
) -> Array:
    briefings, named = duplicate(common), dict(weights)
    brief = briefings[0]
    brief["policy"], brief["key"] = [known.name for known in POLICIES].index(policy), next(_KEYS)
    if weights:
        brief["weights"] = tuple(named.get(name, 0) for name in WEIGHTS.names or ())
        _price_lanes(brief, edition)
        _value_lanes(brief)
        _value_places(brief)
    return briefings


def _price_lanes(brief: Record, edition: Edition) -> None:
    """Price every lane, and every link of the empty board."""
    rules, weights, board = edition.rules, brief["weights"], brief["board"]
    lanes = board["lanes"][: board["lane_count"]]
    points = weights["price_lane"] + weights["price_car"] * lanes["length"]
    points -= weights["price_points"] * lanes["points"]
    points += weights["price_ferry"] * lanes["ferries"]
    points += weights["price_grey"] * (lanes["colour"] == GREY)
    most_cards = min(rules["cards_per_colour"] + rules["wild_cards"], board["hand_limit"])
    payable = (lanes["length"] <= most_cards) & (lanes["ferries"] <= rules["wild_cards"])
    prices, as_last = (
        np.where(payable, np.clip(np.round(PRICE_UNIT * price), CHEAPEST, _DEAREST), FAR)
        for price in (points, points + weights["price_last_lane"])
    )
    brief["lane_price"][: len(lanes)], brief["last_lane_price"][: len(lanes)] = prices, as_last
    brief["cars_per_price"] = brief["mean_length"] / np.minimum(prices, _DEAREST).mean()
    by_price = np.argsort(prices, kind="stable")
    links, firsts = np.unique(lanes["link"][by_price], return_index=True)
    brief["opening_lane"][links] = best = by_price[firsts]
    has_choice = (np.bincount(lanes["link"], payable) > 1) & bool(board["second_lanes_open"])
    brief["opening_prices"] = FAR
    for cell in ("cell", "mirror"):
        cells = brief["links"][cell][links]
        brief["opening_prices"][cells] = np.where(has_choice, prices[best], as_last[best])


def _value_lanes(brief: Record) -> None:
    """The part of a lane's worth that never changes."""
    weights, facts = brief["weights"], brief["lane_facts"]
    points = weights["route_points"] * facts["points"]
    facts["as_planned"] = points + weights["plan_car"] * facts["length"]
    facts["as_planned"] += weights["plan_traffic"] * facts["traffic"]
    facts["wish_floor"] = weights["wish_floor"] + weights["wish_car"] * facts["length"]
    facts["wish_floor"] += weights["wish_grey"] * (facts["colour"] == GREY)
    facts["wish_ferries"] = weights["wish_ferry"] * facts["ferries"]
    facts["as_side"] = points + weights["side_traffic"] * facts["traffic"]
    facts["as_side"] += weights["side_grey"] * (facts["colour"] == GREY)
    facts["as_side"] += weights["side_ferry"] * facts["ferries"]


def _value_places(brief: Record) -> None:
    weights, places = brief["weights"], brief["places"]
    facts = ("links", "traffic", "shortest", "longest")
    worth = sum(weights[f"place_{fact}"] * places[fact] for fact in facts)
    brief["place_worth"] = worth - FAR * (places["links"] == 0)
