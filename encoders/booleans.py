"""The constraints that both back ends take, for models that are the same in either."""

from collections.abc import Sequence
from typing import Protocol


class Assignment(Protocol):
    def __contains__(self, variable: int, /) -> bool:
        """Whether the variable is true."""


class Booleans(Protocol):
    """Variables count from 1, and a literal is a variable or its negative, as in DIMACS."""

    def variable(self) -> int: ...

    def variables(self, count: int) -> range: ...

    def clause(self, literals: list[int]) -> None:
        """At least one is true. With no literals, the model has no solution."""

    def at_most_one(self, literals: Sequence[int]) -> None: ...

    def exactly_one(self, literals: Sequence[int]) -> None: ...

    def at_most(self, bound: int, literals: Sequence[int]) -> None: ...

    def even(self, literals: Sequence[int]) -> None:
        """An even number of them are true."""
