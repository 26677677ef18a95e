"""A public function for each command: from its options to its result and its files.

Nothing is imported here, so that each command loads only what it needs.
"""
