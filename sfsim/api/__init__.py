"""The Python functions that do a whole command's work, its files included."""

from sfsim.api.runs import Run, open_run, simulate

__all__ = ["Run", "open_run", "simulate"]
