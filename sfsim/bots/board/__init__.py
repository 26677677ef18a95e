"""Bots for the board games. Each sees its briefing, the table, its own holding and its mind."""
