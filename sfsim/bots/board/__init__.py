"""The board games' policies, a folder each. `planning` is what several of them share."""

POLICIES = ("random", "planner", "strategist", "search", "network", "grandmaster")
