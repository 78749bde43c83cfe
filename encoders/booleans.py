"""The constraints that both back ends take, for models that are the same in either."""

from collections.abc import Container, Sequence
from typing import Protocol

Assignment = Container[int]
"""The variables that are true."""


class Booleans(Protocol):
    """Variables count from 1, and a literal is a variable or its negative, as in DIMACS."""

    def variable(self) -> int: ...

    def clause(self, literals: list[int]) -> None:
        """At least one is true. With no literals, the model has no solution."""

    def at_most_one(self, literals: Sequence[int]) -> None: ...

    def exactly_one(self, literals: Sequence[int]) -> None: ...

    def at_most(self, bound: int, literals: Sequence[int]) -> None: ...

    def even(self, literals: Sequence[int]) -> None:
        """An even number of them are true."""
