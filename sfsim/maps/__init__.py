"""Boards without play: importing, auditing and drawing them."""
