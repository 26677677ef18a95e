"""A position from a real table: read from names, checked, filled in, and laid on the engine."""
