"""Searching for the smallest change of rules that meets a goal."""
