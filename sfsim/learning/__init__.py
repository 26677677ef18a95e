"""Teaching `master` a board and its rules, by self-play."""
