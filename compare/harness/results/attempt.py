"""A run, with what came back beside it that no results file keeps."""

from dataclasses import dataclass, field

from compare.harness.results.model import Run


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
