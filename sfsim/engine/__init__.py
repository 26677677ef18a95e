"""The compiled rules: state, legal moves, applying a move, scoring. No bots, files or names."""
