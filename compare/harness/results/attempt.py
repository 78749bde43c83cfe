"""A run, with what came back beside it that no results file keeps."""

from dataclasses import dataclass, field
from typing import Any

from compare.harness.results.model import Run


@dataclass(slots=True)
class Reply:
    """All that an outside solver gave back."""

    printed: str = ""
    errors: str = ""
    code: int = 0
    """Negative for a signal."""
    values: dict[str, Any] = field(default_factory=dict)
    """Of a call: what was `returned`, what it left in its `argument`, its `object` and each
    `global`, and the name of an exception that the solver itself `raised`."""
    cut: bool = False
    """It was stopped while it listed solutions."""


@dataclass(slots=True)
class Attempt:
    run: Run
    preparation: float = 0.0
    started_afresh: bool = False
    reply: Reply | None = None
    output: str | None = None
    """The answer as text, if the solver was given our text form."""
    fault: str | None = None
    """What is wrong with the output that its answer cannot show, such as a false length."""
    solutions: list[str] | None = field(default=None, repr=False)
    """The solutions that it counted, if they were asked for."""
