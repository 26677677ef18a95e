"""`Game` as a PettingZoo environment."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from sfsim.editions.model import Edition
from sfsim.editions.variants import Variants
from sfsim.games.encoding import VERSION
from sfsim.games.game import Game

Observation = dict[str, np.ndarray]


class TurnsEnv(AECEnv[str, Observation, Any]):
    """`game` is the game in progress, hidden cards and all. An illegal action raises InputError."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"sfsim_v{VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        edition: str | Path | Edition,
        players: int | None,
        rules: Mapping[str, Any] | None,
        variant: Variants,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.game = game = Game(edition, players, rules=rules, variant=variant)
        self.layout, self.render_mode, self._deals = game.layout, render_mode, 0
        self.possible_agents = [f"seat_{seat + 1}" for seat in range(game.players)]
        self.action_spaces = {a: spaces.Discrete(game.action_count) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(self.layout.low, self.layout.high, dtype=np.int16),
                action_mask=spaces.Box(0, 1, (game.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal game 0 of a seed, or without one the next game of the last seed."""
        game, deal = self.game, self._deals if seed is None else 0
        self.game = Game(game.edition, game.players, game.seed if seed is None else seed, game=deal)
        self._deals, self.agents = deal + 1, list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = f"seat_{self.game.seat}"

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent) + 1
        mask = self.game.action_mask() & (seat == self.game.seat)
        return {"observation": self.game.encode(seat), "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.apply(self.game.action(action))
        if (result := self.game.result) is None:
            self.agent_selection = f"seat_{self.game.seat}"
        else:
            self.rewards = dict(zip(self.agents, result.win_shares, strict=True))
            self.infos = {a: {"score": s} for a, s in zip(self.agents, result.scores, strict=True)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The latest decision, as every seat sees it."""
        history = self.game.history
        text = f"seat {history[-1].seat} {history[-1].public_words}" if history else "The deal."
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
