"""Giving each input of an edition a row of weights, and building the bot's `Setting`."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from sfsim.bots.board.network.blocks import (
    CARD_TRAITS,
    COUNTS,
    FLAGS,
    LEVELS,
    TRAITS,
    Block,
    Each,
    Unit,
)
from sfsim.bots.board.network.coverage import lane_names, pair_name
from sfsim.bots.board.network.inputs import HEAD_DRAWS, SHORTLIST_LANES
from sfsim.bots.board.network.records import BLIND, DRAWS, ONE, TICKETS, TYPICAL, Setting
from sfsim.bots.board.network.weights import Row
from sfsim.bots.board.planning.board_analysis import elimination_steps
from sfsim.compiled.bits import WORD
from sfsim.compiled.vectors import WIDTH
from sfsim.editions.limits import MAX_PLAYERS
from sfsim.editions.model import Edition
from sfsim.engine.board.build import lane_sets
from sfsim.engine.board.state import CARD_KINDS, GREY, WILD, Board

_WIDEST = 8  # a count is cut off at this many times its typical size
_UNPAYABLE = -1000


class Layout:
    def __init__(self, edition: Edition) -> None:
        self._members, self._rules = _members(edition), edition.rules
        self.rows: list[Row] = []
        self._counts = {slot: (block, row) for block, slot, row in self._lay_out(COUNTS)}
        self.count_rows = len(self.rows)
        self._levels = {slot: (block, row) for block, slot, row in self._lay_out(LEVELS)}
        self._flags: dict[int, int] = {}
        for block in FLAGS:
            members = self._members[block.each].values()
            for first in range(0, len(members), WORD):
                self._flags[block.slot + first // WORD] = len(self.rows) + first
            self.rows += [Row(block.name, member) for member in members]
        self.trait_row = len(self.rows)
        self.rows += [Row(block.name, "") for block in (*TRAITS, *CARD_TRAITS)]
        draws = self._members[Each.CARD] | {BLIND: "(blind)", TICKETS: "(tickets)"}
        self.rows += [Row(HEAD_DRAWS, draws.get(kind, f"({kind})")) for kind in range(DRAWS)]
        self.rows += [Row(SHORTLIST_LANES, lane) for lane in self._members[Each.LANE].values()]
        self._links, self._locations = list(edition.links), len(edition.locations)
        self._steps = np.array(elimination_steps(self._links, self._locations))

    def _lay_out(self, blocks: list[Block]) -> Iterator[tuple[Block, int, int]]:
        for block in blocks:
            if block.rule and not self._rules[block.rule]:
                continue
            names = [block.name]
            if blocks is LEVELS:
                names = [f"{block.name} = {value + 1}" for value in range(block.size)]
            for place, member in self._members[block.each].items():
                yield block, block.slot + place, len(self.rows)
                self.rows += [Row(name, member) for name in names]

    def setting(self, board: Board) -> Setting:
        """For any rules on this layout's board and colours, with its tunnels and stations."""
        setting = Setting()
        setting.board = board
        _fill_sizes(setting)
        self._fill_rows(setting)
        self._fill_paths(setting)
        return setting

    def _fill_rows(self, setting: Setting) -> None:
        units: dict[int, int] = {
            Unit.POINTS: setting.point_unit,
            Unit.CARS: max(2, setting.board.cars // 3),
        }
        for slot, (block, row) in self._counts.items():
            typical = units.get(block.size, block.size)
            setting.count_rows[slot], setting.count_steps[slot] = row, TYPICAL // typical
            setting.count_limits[slot] = _WIDEST * typical - 1
        for slot, (block, row) in self._levels.items():
            setting.level_rows[slot], setting.level_limits[slot] = row, block.size
        setting.flag_rows[list(self._flags)] = list(self._flags.values())
        setting.count_row_count, setting.trait_row = self.count_rows, self.trait_row

    def _fill_paths(self, setting: Setting) -> None:
        setting.stride = stride = -(-self._locations // WIDTH) * WIDTH
        setting.link_count, setting.step_count = len(self._links), len(self._steps)
        row, via = self._steps.T
        setting.steps[: len(row)] = np.c_[row * stride, via * stride, row * stride + via]
        start, end = np.array(self._links).T
        for cells in (start * stride + end, end * stride + start):
            setting.link_at[cells] = np.arange(len(cells))


def _fill_sizes(setting: Setting) -> None:
    board = setting.board
    lanes, tickets = board.lanes.raw[: board.lane_count], board.tickets.raw[: board.ticket_count]
    spaces, points = int(lanes["length"].sum()), int(lanes["points"].sum())
    setting.ticket_points = int(tickets["points"].sum())
    # A third of what the cars would score, and half a ticket.
    unit = board.cars * points // (3 * spaces) + setting.ticket_points // (2 * len(tickets) or 1)
    setting.point_unit = min(max(unit, 4), TYPICAL)
    setting.units_per_point = ONE // setting.point_unit
    setting.turns_per_card = ONE // board.cards_per_turn
    setting.quarter_turns_per_car = max(1, 4 * len(lanes) // spaces)
    setting.plane_count = int(lanes["points"].max()).bit_length()
    bits = np.arange(len(setting.point_planes))[:, None]
    setting.point_planes = lane_sets(lanes["points"] >> bits & 1 == 1)
    setting.bits = 1 << np.arange(len(setting.bits))
    setting.all_lanes = lane_sets(np.ones(len(lanes), bool))
    firsts = np.unique(lanes["link"], return_index=True)[1]
    setting.first_lanes = lane_sets(np.isin(np.arange(len(lanes)), firsts))
    pays = np.eye(CARD_KINDS, dtype=bool)
    pays[GREY] = np.arange(CARD_KINDS) < board.colours
    setting.takes = np.where(pays, 0, _UNPAYABLE)


def _members(edition: Edition) -> dict[Each, dict[int, str]]:
    """By kind, the names of the things that have inputs, under the engine's numbers."""
    tickets = (pair_name(edition, ticket.start, ticket.end) for ticket in edition.tickets)
    return {
        Each.ONE: {0: ""},
        Each.RIVAL: {rival: str(rival + 1) for rival in range(MAX_PLAYERS - 1)},
        Each.CARD: dict(enumerate(edition.rules["colours"])) | {WILD: "(wild)"},
        Each.LANE: _numbered(lane_names(edition)),
        Each.LINK: _numbered(pair_name(edition, *link) for link in edition.links),
        Each.TICKET: _numbered(tickets),
        Each.LOCATION: _numbered(edition.location_names),
    }


def _numbered(names: Iterable[str]) -> dict[int, str]:
    seen: Counter[str] = Counter()
    numbered = {}
    for number, name in enumerate(names):
        seen[name] += 1
        numbered[number] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return numbered
