"""From a run's tables to tidy frames of estimates. No printing, no plotting."""
