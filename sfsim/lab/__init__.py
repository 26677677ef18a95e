"""Experiments made of runs and statistics."""
