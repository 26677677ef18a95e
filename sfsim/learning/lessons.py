"""Lessons: a few games each, played on this machine or a cluster's worker for their samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from sfsim.bots.board.network.layout import Layout
from sfsim.bots.board.network.quantising import quantise
from sfsim.bots.board.network.records import ONE, Layers, Setting
from sfsim.bots.board.network.weights import Weights
from sfsim.bots.chooser import Handles, Prepared, prepare_bot
from sfsim.bots.spec import Bot
from sfsim.compiled.bits import WORD
from sfsim.editions.limits import MAX_PLAYERS
from sfsim.editions.model import Edition
from sfsim.engine.board.build import build_board
from sfsim.learning.fitting import Samples, join_samples
from sfsim.learning.rankings import Ranking
from sfsim.learning.self_play import VALUE_COLUMNS, Classroom, play_lessons
from sfsim.learning.syllabus import Syllabus

NOISE = 0.012  # each of two uniform draws that are added to a move's worth
TICKET_TURNS = 0.015
DECAY = 0.7
MOST_LANES = 4
RANKED_SHARE, WIDE_SHARE, WIDE_LANES = 0.2, 0.3, 16


class Lesson(NamedTuple):
    players: int
    variation: int
    deals: range


@dataclass(frozen=True)
class Pupil:
    """The network as it plays one round."""

    weights: Weights
    count_rows: int
    margin_weight: float

    @cached_property
    def layers(self) -> Layers:
        return quantise(self.weights, self.count_rows, self.margin_weight)

    def __reduce__(self) -> tuple[Any, ...]:
        return Pupil, (self.weights, self.count_rows, self.margin_weight)


class School:
    """Plays the lessons of one course. Threads may share it."""

    def __init__(self, syllabus: Syllabus, seed: int, rivals: dict[int, Bot]) -> None:
        self._syllabus, self._seed, self._rivals = syllabus, seed, rivals
        self.layout = Layout(syllabus.edition)
        self._prepared: dict[tuple[int, int], tuple[Setting, Prepared | None, int]] = {}
        self._free_rooms: SimpleQueue[Classroom] = SimpleQueue()

    def __reduce__(self) -> tuple[Any, ...]:
        return School, (self._syllabus, self._seed, self._rivals)

    def play(self, pupil: Pupil, lessons: Sequence[Lesson]) -> Samples:
        try:
            room = self._free_rooms.get_nowait()
        except Empty:
            room = Classroom()
            room.noise, room.ticket_turns, room.decay = round(NOISE * ONE), TICKET_TURNS, DECAY
            room.most_lanes, room.wide_lanes = MOST_LANES, WIDE_LANES
            room.ranked_share, room.wide_share = RANKED_SHARE, WIDE_SHARE
        samples = join_samples([self._play(pupil, lesson, room) for lesson in lessons])
        self._free_rooms.put(room)
        return samples

    def _play(self, pupil: Pupil, lesson: Lesson, room: Classroom) -> Samples:
        setting, rival, decisions = self._prepare(lesson.players, lesson.variation)
        if rival is not None:
            handles = Handles([rival], lesson.players)
            room.rival = handles.records[0]
        most, dense = decisions * len(lesson.deals), self.layout.count_rows
        counts, values = (np.empty((most, n), np.float32) for n in (dense, VALUE_COLUMNS))
        flags = np.empty((most, (self.layout.trait_row - dense) // WORD + 2), np.int64)
        rankings, deals = Ranking.array(most // 4), np.array(lesson.deals, np.int64)
        by_count = np.zeros((MAX_PLAYERS + 1, MAX_PLAYERS + setting.board.ticket_count, 2))
        shares = by_count[lesson.players]
        made = play_lessons(
            setting, pupil.layers, room, self._seed, deals, counts, flags, values, rankings, shares
        )
        noted = rankings.raw[: room.rankings].view(np.uint8).reshape(-1, Ranking.dtype.itemsize)
        plain_shares = by_count.reshape(1, -1, 2) * (lesson.variation == 0)
        return Samples(counts[:made], flags[:made], values[:made, :2], noted, plain_shares)

    def _prepare(self, players: int, variation: int) -> tuple[Setting, Prepared | None, int]:
        if (players, variation) not in self._prepared:
            edition = self._syllabus.edition_for(players, variation)
            board, bot = build_board(edition, players), self._rivals.get(players)
            rival = prepare_bot(bot, edition, board) if bot else None
            decisions = _most_decisions(edition, players, int(board.deck_counts.sum()))
            self._prepared[players, variation] = self.layout.setting(board), rival, decisions
        return self._prepared[players, variation]


def _most_decisions(edition: Edition, players: int, deck: int) -> int:
    """Every card drawn is spent on a car or still held, and every ticket turn keeps a ticket."""
    cards: int = deck + players * edition.rules["cars"]
    if edition.tunnels or edition.rules["stations"]:
        cards *= 2  # a guess: samples beyond it are left out
    return cards + len(edition.lanes) + 2 * len(edition.tickets) + players + edition.spare_stacks
