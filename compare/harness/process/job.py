"""What is handed to a solver's process, here or on another machine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from compare.harness.process.orders import Order
from compare.harness.specs import Spec
from puzzles.solving import Request, Step

Shared = tuple[str, dict[str, Any]]
"""A resource's key and its stored form."""


@dataclass(frozen=True)
class Job:
    spec: Spec
    text: str
    """The instance; or why an outside solver, which has no order then, cannot be given it."""
    resource: Shared | None
    request: Request
    timeout: float
    memory: int
    repeat: int = 0
    keep: bool = False
    """Bring back the solutions that are counted."""
    order: Order | None = None
    """For an outside solver, all that it is given."""

    def but(self, **fields: Any) -> "Job":
        """The same job, with these fields of its order changed."""
        return replace(self, order=self.order and replace(self.order, **fields))


@dataclass(frozen=True)
class Listeners:
    """Callbacks for a search in progress. They run in the caller's process."""

    emit: Callable[[str], None] | None = None
    trace: Callable[[Step], None] | None = None
