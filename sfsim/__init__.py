"""Monte Carlo strategy analysis for Ticket to Ride: San Francisco and its relatives."""
