"""Searching for the smallest change of rules that meets a goal. `tune.tune` is the way in."""
