"""The Card Game behind the common interface."""
