"""The requests that the page makes, all under /api. Each reads its input and calls one thing."""
