"""Editions as plain data: boards, rules, variants, and the files that hold them."""
