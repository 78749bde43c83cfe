"""When two costs count as the same."""

from math import isclose

RELATIVE = 1e-9
ABSOLUTE = 1e-12


def at_most(cost: float | None, limit: float) -> bool:
    """Whole numbers are exact. Sums of fractions differ in their last digits with their order."""
    assert cost is not None
    inexact = isinstance(cost, float) or isinstance(limit, float)
    return cost <= limit or (inexact and isclose(cost, limit, rel_tol=RELATIVE, abs_tol=ABSOLUTE))
