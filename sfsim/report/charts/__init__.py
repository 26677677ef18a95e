"""Kinds of chart. Each takes a frame and names of its columns, and gives a `Drawing`."""

from sfsim.report.charts.bars import histogram, stacked_bars
from sfsim.report.charts.curves import curves
from sfsim.report.charts.dots import dots
from sfsim.report.charts.matrix import matrix
from sfsim.report.charts.scatter import scatter

__all__ = ["curves", "dots", "histogram", "matrix", "scatter", "stacked_bars"]
