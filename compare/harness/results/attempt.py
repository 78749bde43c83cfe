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
    """What the adapter `returned`, and all else that its host reported."""
    arcs: dict[str, set[tuple[int, int]]] = field(default_factory=dict)
    """For each file of a traced call, its steps from line to line. 0 is outside a function."""

    @property
    def stack(self) -> list[tuple[str, int]]:
        """Where its Python crashed or ran out of time, the innermost line last."""
        return [(file, line) for file, line in self.values.get("stack", ())]

    def add(self, values: dict[str, Any]) -> None:
        for file, arcs in values.pop("arcs", {}).items():
            self.arcs.setdefault(file, set()).update(map(tuple, arcs))
        self.values |= values


@dataclass(slots=True)
class Attempt:
    run: Run
    preparation: float = 0.0
    started_afresh: bool = False
    was_called: bool = True
    """False if it was stopped while it was still being loaded or built."""
    reply: Reply | None = None
    fault: str | None = None
    """What is wrong with the output that its answer cannot show, such as a false length."""
    solutions: list[str] | None = field(default=None, repr=False)
    """The solutions that it counted, if they were asked for."""
