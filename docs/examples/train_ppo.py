"""Train a policy for two-player San Francisco with sb3-contrib's MaskablePPO.

    pip install sb3-contrib
    python docs/examples/train_ppo.py

It writes ppo.zip, which ppo_bot.py plays, in the current folder.
"""

import numpy as np
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import sfsim

GAMES, STEPS = 256, 400_000


class AgainstBots(VecEnv):
    """A `Batch` with opponents, as Stable Baselines takes environments."""

    render_mode = None

    def __init__(self, batch):
        self.batch, self.scale = batch, batch.layout.high.astype(np.float32)
        observations = spaces.Box(-1, 1, (batch.layout.size,))
        super().__init__(batch.games, observations, spaces.Discrete(batch.action_count))

    def reset(self):
        observations, self.masks, self.seats = self.batch.reset()
        return observations / self.scale

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        movers = self.seats  # a finished game's row already shows its next one
        observations, self.masks, self.seats, rewards, done = self.batch.step(self.actions)
        mine = rewards[np.arange(self.num_envs), movers - 1]
        return observations / self.scale, mine, done, [{} for _ in mine]

    def action_masks(self):
        return self.masks

    def env_method(self, method_name, *args, indices=None, **kwargs):
        return getattr(self, method_name)(*args, **kwargs)

    def get_attr(self, attr_name, indices=None):
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name, value, indices=None):
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        """A batch holds only memory."""


if __name__ == "__main__":
    env = AgainstBots(sfsim.envs.Batch(GAMES, players=2, opponents="random", seed=1))
    model = MaskablePPO("MlpPolicy", env, 1e-3, n_steps=64, batch_size=1024, n_epochs=3, seed=1)
    model.learn(STEPS).save("ppo.zip")
