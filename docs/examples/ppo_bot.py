"""The policy that train_ppo.py saved in the current folder, as a bot for any command."""

from sb3_contrib import MaskablePPO

import sfsim

MODEL = MaskablePPO.load("ppo.zip")
SCALE = sfsim.Game(players=2).layout.high


class Learner:
    takes_arrays = True

    def choose(self, observation, mask):
        return MODEL.predict(observation / SCALE, action_masks=mask, deterministic=True)[0]
