"""Bots: what a seat can see goes in, a move comes out."""
