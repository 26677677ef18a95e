"""The board games' `Engine`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sfsim.bots.spec import Bot
from sfsim.editions.model import Edition
from sfsim.games.board import kernels
from sfsim.games.board.actions import BoardAction
from sfsim.games.board.narration import narrate
from sfsim.games.board.position import BoardPosition
from sfsim.games.board.recording import Table
from sfsim.games.board.setting import BoardSetting
from sfsim.games.board.wording import describe_claim
from sfsim.games.compiled_engine import CompiledEngine
from sfsim.games.encoding import ObservationLayout
from sfsim.games.interface import Rows
from sfsim.games.output import Output


class BoardEngine(CompiledEngine):
    action_type = BoardAction

    def __init__(self, edition: Edition, players: int) -> None:
        self.setting = BoardSetting(edition, players)
        self.board, self.tables = self.setting.board, self.setting.tables
        super().__init__(edition, players, self.board)

    @property
    def action_count(self) -> int:
        return len(self.setting.numbered_moves[1])

    @property
    def layout(self) -> ObservationLayout:
        return self.setting.encoding[0]

    def start(self, seed: int, deal: int) -> BoardPosition:
        return BoardPosition(self, self.setting, seed, deal)

    def play(
        self,
        bots: Sequence[Bot],
        seed: int,
        deals: NDArray[np.int64],
        seatings: NDArray[np.int64],
        with_draws: bool = False,
    ) -> Rows:
        deals, seatings = (np.require(given, np.int64, ["C", "W"]) for given in (deals, seatings))

        def play_all(output: Output) -> None:
            handles = self.handles(bots)
            kernels.play_games(
                self.board, Table(), handles.records, seed, deals, seatings, with_draws, output
            )

        return self.setting.collect_rows(len(deals), play_all, with_draws)

    def narrate(self, line: Mapping[str, Any]) -> str:
        return narrate(self.edition, line)

    def announce(self, action: BoardAction) -> str:
        if action.kind == "claim":
            return f"tries the tunnel {describe_claim(self.edition, action)}"
        return super().announce(action)


ENGINE = BoardEngine
