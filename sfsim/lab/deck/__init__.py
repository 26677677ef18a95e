"""Proposing a board's tickets and pricing them by play. `propose.propose_tickets` is the way in."""
