"""The board games behind the common interface."""
