"""What a variant changes, in the words of a rulebook. `changes.explain` is the way in."""
