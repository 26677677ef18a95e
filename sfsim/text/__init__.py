"""Names, counts and plain text, as people type and read them. Knows no game."""
