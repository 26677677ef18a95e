"""Turning a checked edition into the `Board` record that kernels read."""

import numpy as np

from sfsim.compiled.bits import WORD
from sfsim.compiled.records import Array
from sfsim.editions import model
from sfsim.editions.board_keys import TIE_BREAKS
from sfsim.editions.keys import for_seats
from sfsim.editions.limits import MAX_LANES, MAX_LENGTH, MAX_LOCATIONS, MAX_WILDS
from sfsim.editions.model import Edition
from sfsim.engine.board.state import GREY, MAX_DECK, WILD, Board


def build_board(edition: Edition, players: int) -> Board:
    board, edition = Board(), edition.for_players(players)
    board.numbers[:] = np.arange(len(board.numbers))
    _fill_rules(board, edition, players)
    _fill_ending(board, edition)
    _fill_souvenirs(board, edition, players)
    _fill_place_bonuses(board, edition)
    _fill_lanes(board, edition)
    _fill_lane_sets(board, edition)
    _fill_tickets(board, edition)
    return board


def _fill_rules(board: Board, edition: Edition, players: int) -> None:
    rules = edition.rules
    for name, value in rules.items():
        if name in Board.declared and isinstance(value, int) and not Board.dtype[name].shape:
            setattr(board, name, value)
    board.players = players
    board.colours = len(rules["colours"])
    board.deck_counts[: len(rules["colours"])] = rules["cards_per_colour"]
    board.deck_counts[WILD] = rules["wild_cards"]
    board.location_count = len(edition.locations)
    board.hand_limit = rules["hand_limit"] or MAX_DECK + 1
    board.rejects_return = rules["rejected_tickets"] == "bottom"
    opening_fate = rules["rejected_opening_tickets"]
    board.opening_rejects_return = {"bottom": 1, "removed": 0}.get(
        opening_fate, board.rejects_return
    )
    board.wild_limit = rules["max_wilds_per_claim"] or MAX_WILDS
    board.refills_at_once = rules["refill_row"] == "at_once"
    board.second_lanes_open = players >= rules["second_lane_min_players"]
    board.seat_cards[:players] = for_seats(rules["seat_cards"], players)
    board.seat_tickets[:players] = for_seats(rules["seat_tickets"], players)
    board.seat_points[:players] = for_seats(rules["seat_points"], players)


def _fill_ending(board: Board, edition: Edition) -> None:
    rules = edition.rules
    board.finishes_round = rules["last_round"] != "one_turn_each"
    board.closing_rounds = rules["last_round"] != "equal_turns"
    most = {
        "tickets": len(edition.tickets),
        "longest_path_bonus": 1,
        "souvenirs": len(edition.locations),
        "cars_left": board.cars,
        "later_seat": board.players - 1,
        "earlier_seat": board.players - 1,
        "fewest_stations": board.stations,
    }
    board.point_weight = 1
    for name in reversed(rules["tie_breaks"]):
        board.tie_weights[TIE_BREAKS.index(name)] = board.point_weight
        board.point_weight *= most[name] + 1


def _fill_souvenirs(board: Board, edition: Edition, players: int) -> None:
    rules = edition.rules
    board.is_site[: len(edition.locations)] = [p.souvenir_site for p in edition.locations]
    board.stack_size = rules["souvenir_stack_size"]
    board.spare_stacks = edition.spare_stacks
    board.chance_places = rules["souvenir_placement"] == "random"
    from_the_edge = np.arange(edition.spare_stacks) % (players - 1)
    early = rules["souvenir_placement"] == "early_seats"
    board.placer[: edition.spare_stacks] = from_the_edge if early else players - 1 - from_the_edge
    for spare, seat in enumerate(rules["spare_stack_seats"][: edition.spare_stacks]):
        board.placer[spare] = seat - 1
    points = rules["souvenir_points"] if edition.has_souvenirs else [0]
    board.souvenir_points[:] = points[-1]
    board.souvenir_points[: len(points)] = points


def _fill_place_bonuses(board: Board, edition: Edition) -> None:
    for index, place in enumerate(edition.locations):
        board.attraction_points[index] = place.attraction * edition.rules["attraction_points"]
        board.district_points[index] = place.district * edition.rules["district_factor"]
        fellows = [i for i, p in enumerate(edition.locations) if p.district == place.district]
        board.district_size[index] = len(fellows)
        board.district_next[index] = _next_in_ring(fellows, index)
    board.has_place_bonuses = bool(board.attraction_points.any() or board.district_points.any())


def _fill_lanes(board: Board, edition: Edition) -> None:
    colours, lanes = edition.rules["colours"], edition.lanes
    board.lane_count = len(lanes)
    board.lane_words = -(-len(lanes) // WORD)
    for link, numbers in enumerate(edition.links.values()):
        for number in numbers:
            lane, record = lanes[number], board.lanes[number]
            record.link, record.start, record.end = link, lane.start, lane.end
            record.length, record.ferries = lane.length, lane.ferries
            record.colour = GREY if lane.colour == model.GREY else colours.index(lane.colour)
            record.is_tunnel = lane.tunnel and board.tunnel_cards > 0
            record.sibling = _next_in_ring(numbers, number)
            record.points = edition.rules["route_points"][lane.length - 1]


def _fill_lane_sets(board: Board, edition: Edition) -> None:
    lanes = board.lanes.raw[: len(edition.lanes)]
    most = np.arange(MAX_LENGTH + 1)[:, None]
    board.no_longer_than = lane_sets(lanes["length"] <= most)
    board.tunnels = lane_sets(lanes["is_tunnel"] > 0)
    board.no_more_ferries_than = lane_sets(lanes["ferries"] <= most)
    coloured = lanes["length"].astype(int) - lanes["ferries"] - board.wild_limit
    board.no_more_coloured_than = lane_sets(coloured <= most)
    for colour in range(board.colours):
        takes_it = lane_sets(np.isin(lanes["colour"], (colour, GREY)))
        board.payable_with[colour] = board.no_longer_than & takes_it
    places = np.arange(MAX_LOCATIONS)[:, None]
    board.lanes_at = lane_sets((lanes["start"] == places) | (lanes["end"] == places))
    same_link = lanes["link"] == lanes["link"][:, None]
    closed = np.eye(len(lanes), dtype=bool) if board.second_lanes_open else same_link
    board.all_but[: len(lanes)] = lane_sets(~closed)
    board.all_but_link[: len(lanes)] = lane_sets(~same_link)
    board.single_lanes = lane_sets((closed == same_link).all(axis=1))


def _fill_tickets(board: Board, edition: Edition) -> None:
    board.ticket_count = len(edition.tickets)
    for record, ticket in zip(board.tickets, edition.tickets, strict=False):
        record.start, record.end = ticket.start, ticket.end
        record.points, record.penalty = ticket.points, edition.penalty(ticket)
        record.is_long = ticket.long and board.long_tickets > 0


def _next_in_ring(ring: list[int], member: int) -> int:
    return ring[(ring.index(member) + 1) % len(ring)]


def lane_sets(members: Array) -> Array:
    """From rows of a Boolean for each lane, to rows of words."""
    padded = np.zeros((*members.shape[:-1], MAX_LANES), bool)
    padded[..., : members.shape[-1]] = members
    return np.packbits(padded, axis=-1, bitorder="little").view("<i8")
