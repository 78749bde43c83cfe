"""What is handed to a solver's process, here or on another machine, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from compare.harness.results import Run
from compare.harness.specs import Spec
from puzzles.solving import Request, Step

Shared = tuple[str, dict[str, Any]]
"""A resource's key and its stored form."""


@dataclass(frozen=True)
class Job:
    spec: Spec
    text: str
    """For an outside solver, its whole input."""
    resource: Shared | None
    request: Request
    timeout: float
    memory: int
    repeat: int = 0
    keep: bool = False
    """Bring back the solutions that are counted."""


@dataclass(frozen=True)
class Listeners:
    """Callbacks for a search in progress. They run in the caller's process."""

    emit: Callable[[str], None] | None = None
    trace: Callable[[Step], None] | None = None


@dataclass(slots=True)
class Attempt:
    run: Run
    preparation: float = 0.0
    output: str | None = None
    """What an outside solver printed or returned."""
    printed: str | None = None
    """What a function printed before it returned no solution."""
    solutions: list[str] | None = field(default=None, repr=False)
    """The solutions that it counted, if they were asked for."""
