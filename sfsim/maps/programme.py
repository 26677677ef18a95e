"""An integer programme, written down row by row and solved by HiGHS through scipy."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_matrix

from sfsim.errors import PlayError

Terms = Mapping[int, float]  # by variable, its coefficient


class Solution(NamedTuple):
    values: list[int]
    is_best: bool  # False if the time ran out before that was proved


class Programme:
    """Its variables are whole numbers, and the solver seeks their least total cost."""

    def __init__(self) -> None:
        self._variables: list[tuple[float, float, float]] = []
        self._rows: list[tuple[Terms, float, float]] = []

    def variable(self, cost: float = 0, *, low: float = 0, high: float = np.inf) -> int:
        self._variables.append((cost, low, high))
        return len(self._variables) - 1

    def require(self, terms: Terms, low: float = -np.inf, high: float = np.inf) -> None:
        self._rows.append((terms, low, high))

    def prefer(
        self, terms: Terms, low: float = -np.inf, high: float = np.inf, *, cost: float
    ) -> None:
        """As `require`, but each step outside the limits is allowed, at this cost."""
        sides = ((low, 1), (high, -1))
        slack = {self.variable(cost): sign for limit, sign in sides if np.isfinite(limit)}
        self.require({**terms, **slack}, low, high)

    def solve(self, seconds: float, gap: float = 0, *, presolve: bool = True) -> Solution:
        """`gap` is the share by which the cost may exceed the least."""
        costs, lows, highs = np.array(self._variables, dtype=float).T
        terms, floors, ceilings = zip(*self._rows, strict=True)
        cells = [(row, *term) for row, own in enumerate(terms) for term in own.items()]
        rows, columns, values = zip(*cells, strict=True)
        matrix = coo_matrix((values, (rows, columns)), (len(terms), len(costs)), dtype=float)
        result = milp(
            costs,
            integrality=np.ones(len(costs)),
            bounds=Bounds(lows, highs),
            constraints=LinearConstraint(matrix, floors, ceilings),
            options={"time_limit": seconds, "mip_rel_gap": gap, "presolve": presolve},
        )
        if result.x is None:
            raise PlayError(f"The solver found no answer. {result.message}")
        return Solution([round(value) for value in result.x], result.success)
