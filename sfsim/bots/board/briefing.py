"""Building what a bot knows before a game: the board, its weights and the atlas."""

from collections.abc import Sequence

import numpy as np

from sfsim.bots.board.atlas import elimination_steps, survey
from sfsim.bots.board.layout import BRIEFING, CHEAPEST, FAR, PRICE_UNIT
from sfsim.bots.board.policies import POLICIES
from sfsim.bots.spec import Bot
from sfsim.editions.limits import MAX_LENGTH
from sfsim.editions.model import GREY, Edition, Lane
from sfsim.engine.jit import Array, Record
from sfsim.engine.records import allocate, duplicate
from sfsim.engine.vectors import WIDTH

_DEAREST = 1500  # low enough for long paths to stay below FAR


def build_common_briefing(edition: Edition, board: Record) -> Array:
    """The part that is the same for every bot."""
    briefings = allocate(BRIEFING)
    brief, locations = briefings[0], len(edition.locations)
    brief["board"] = board
    brief["stride"] = stride = -(-locations // WIDTH) * WIDTH
    brief["link_count"] = len(edition.links)
    brief["mean_length"] = np.mean([lane.length for lane in edition.lanes])
    brief["mean_ticket"] = np.mean([ticket.points for ticket in edition.tickets] or [0])
    brief["turns_per_claimed_car"] = 1 / brief["mean_length"]
    brief["turns_per_card"] = 1 / edition.rules["cards_per_turn"]
    steps = elimination_steps(list(edition.links), locations)
    brief["step_count"] = len(steps)
    brief["steps"][: len(steps)] = [(r * stride, v * stride, r * stride + v) for r, v in steps]
    traffic, detour, passing = survey(edition.lanes, edition.tickets, locations)
    for index, ((a, b), lanes) in enumerate(edition.links.items()):
        cells = a * stride + b, b * stride + a
        brief["links"][index] = (lanes[0], a, b, *cells, traffic[a, b], detour[a, b])
        brief["link_at"][list(cells)] = index
    for place in range(locations):
        lengths = [lane.length for lane in edition.lanes if place in lane.link]
        links = sum(place in link for link in edition.links)
        brief["places"][place] = (links, min(lengths, default=0), passing[place])
    return briefings


def brief_bots(common: Array, edition: Edition, bots: Sequence[Bot]) -> Array:
    briefings = allocate(BRIEFING, len(bots))
    for index, bot in enumerate(bots):
        own = duplicate(common)
        own[0]["policy"] = [policy.name for policy in POLICIES].index(bot.policy)
        if bot.weights:
            for name, value in bot.weights.items():
                own[0]["weights"][name] = value
            own[0]["decay"] = own[0]["weights"]["wish_decay"] ** np.arange(MAX_LENGTH + 1)
            _price_lanes(own[0], edition, bot)
        briefings[index : index + 1].view(np.uint8)[:] = own.view(np.uint8)
    return briefings


def _price_lanes(brief: Record, edition: Edition, bot: Bot) -> None:
    """Price every lane, and every link of the empty board as `prices.price_link` would."""
    prices = [_price_lane(lane, edition, bot) for lane in edition.lanes]
    brief["lane_price"][: len(prices)] = prices
    brief["cars_per_price"] = brief["mean_length"] / np.mean(np.minimum(prices, _DEAREST))
    brief["opening_prices"] = FAR
    for index, lanes in enumerate(edition.links.values()):
        link, usable = brief["links"][index], [lane for lane in lanes if prices[lane] < FAR]
        if usable:
            brief["opening_lane"][index] = best = min(usable, key=prices.__getitem__)
            is_last = len(usable) == 1 or not brief["board"]["second_lanes_open"]
            surcharge = int(PRICE_UNIT * bot.weights["price_last_lane"]) * is_last
            price = max(CHEAPEST, prices[best] + surcharge)
            brief["opening_prices"][[link["cell"], link["mirror"]]] = price


def _price_lane(lane: Lane, edition: Edition, bot: Bot) -> int:
    rules, weights = edition.rules, bot.weights
    most_cards = rules["cards_per_colour"] + rules["wild_cards"]
    if rules["hand_limit"]:
        most_cards = min(most_cards, rules["hand_limit"])
    if lane.length > most_cards or lane.ferries > rules["wild_cards"]:
        return FAR
    price = (
        weights["price_lane"]
        + weights["price_car"] * lane.length
        - weights["price_points"] * rules["route_points"][lane.length - 1]
        + weights["price_ferry"] * lane.ferries
        + weights["price_grey"] * (lane.colour == GREY)
    )
    return min(max(round(PRICE_UNIT * price), CHEAPEST), _DEAREST)
