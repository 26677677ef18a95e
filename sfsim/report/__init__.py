"""From frames of estimates to figures and pages. Nothing here computes a statistic."""
