"""`random`: every pick is uniform, so any two correct engines give it the same kind of games."""

from sfsim.bots.policy import Policy

POLICY = Policy(__name__)
