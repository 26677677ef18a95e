"""How the referee objects."""


class Foul(AssertionError):
    """A replay or a stored table breaks the rules."""


def require(holds, rule):
    if not holds:
        raise Foul(rule)
