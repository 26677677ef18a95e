"""`random`: a kind of action among the legal kinds, then a move of that kind, each uniformly."""

from sfsim.bots.policy import Policy

POLICY = Policy(__name__)
